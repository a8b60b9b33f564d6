//! Sessions as compressed columns of whole numbers. Saved decisions depend on this layout: see `docs/decision-records.md`.

use std::{
    collections::BTreeMap,
    io::{Read, Write},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use sanderling_advisor::{Given, Session};
use sanderling_catalog::document::Problem;

/// By name. A column of zeros is left out, so a new one must take zero for what earlier records meant.
pub type Columns = BTreeMap<String, String>;

const NAMES: [&str; 15] = [
    "start",
    "millis",
    "idle_millis",
    "kept_millis",
    "cpu_millis",
    "micro_vcpus",
    "memory_bytes",
    "peak_memory_bytes",
    "disk_bytes",
    "egress_bytes",
    "gpu_count",
    "gpu",
    "region",
    "resumes",
    "timed_out",
];
const START: usize = 0;
const WIDTH: usize = size_of::<u64>();

type Row = [u64; NAMES.len()];

/// Rows sort by their start. A value that may be missing is zero if it is, and otherwise one more than itself.
pub fn row_of(session: &Session) -> Row {
    // No `..`, so that a new field does not compile until it is frozen.
    let Session {
        start,
        millis,
        idle_millis,
        kept_millis,
        cpu_millis,
        micro_vcpus,
        memory_bytes,
        peak_memory_bytes,
        disk_bytes,
        egress_bytes,
        gpu_count,
        gpu,
        region,
        resumes,
        timed_out,
        place: _,
    } = *session;
    let given = |value: Given| value.get().map_or(0, |value| value + 1);
    let small = |value: Option<u16>| value.map_or(0, |value| u64::from(value) + 1);
    [
        start.cast_unsigned(),
        millis,
        given(idle_millis),
        given(kept_millis),
        given(cpu_millis),
        given(micro_vcpus),
        given(memory_bytes),
        given(peak_memory_bytes),
        given(disk_bytes),
        given(egress_bytes),
        small(gpu_count),
        small(gpu),
        small(region),
        resumes.into(),
        timed_out.into(),
    ]
}

/// `None` if a value is too large for its field.
fn session_of(row: Row) -> Option<Session> {
    let [
        start,
        millis,
        idle,
        kept,
        cpu,
        vcpus,
        memory,
        peak,
        disk,
        egress,
        gpu_count,
        gpu,
        region,
        resumes,
        timed_out,
    ] = row;
    let given = |value: u64| Given::from(value.checked_sub(1));
    let small = |value: u64| value.checked_sub(1).map(u16::try_from).transpose().ok();
    let switch = |value: u64| (value <= 1).then_some(value == 1);
    Some(Session {
        start: start.try_into().ok()?,
        millis,
        idle_millis: given(idle),
        kept_millis: given(kept),
        cpu_millis: given(cpu),
        micro_vcpus: given(vcpus),
        memory_bytes: given(memory),
        peak_memory_bytes: given(peak),
        disk_bytes: given(disk),
        egress_bytes: given(egress),
        gpu_count: small(gpu_count)?,
        gpu: small(gpu)?,
        region: small(region)?,
        resumes: switch(resumes)?,
        timed_out: switch(timed_out)?,
        place: 0,
    })
}

/// `sessions` are in the order of their starts, each of which is written as the time since the one before.
pub fn pack(sessions: &[Session]) -> Columns {
    let mut rows = Vec::from_iter(sessions.iter().map(row_of));
    let mut previous = 0;
    for row in &mut rows {
        (row[START], previous) = (row[START] - previous, row[START]);
    }
    let used = NAMES.into_iter().enumerate().filter(|&(column, _)| rows.iter().any(|row| row[column] != 0));
    used.map(|(column, name)| (name.to_owned(), pack_column(&rows, column))).collect()
}

/// Every value's lowest byte, then every value's next, and so on: like bytes together compress better.
fn pack_column(rows: &[Row], column: usize) -> String {
    let mut bytes = Vec::with_capacity(rows.len() * WIDTH);
    for byte in 0..WIDTH {
        bytes.extend(rows.iter().map(|row| row[column].to_le_bytes()[byte]));
    }
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(&bytes).and_then(|()| packer.finish());
    BASE64_STANDARD.encode(packed.expect("writing to memory cannot fail"))
}

/// The caller bounds `count`, which bounds what the columns can unpack to.
pub fn unpack(columns: &Columns, count: usize) -> Result<Vec<Session>, Problem> {
    let mut rows = vec![Row::default(); count];
    for (name, text) in columns {
        let column = NAMES.iter().position(|known| known == name);
        let column = column.ok_or_else(|| Problem::new(format!("this release knows no column `{name}`")))?;
        let bytes = inflate(text, count * WIDTH).ok_or_else(|| {
            Problem::new(format!("the column `{name}` does not unpack to one value for each session"))
        })?;
        for (byte, plane) in bytes.chunks(count.max(1)).enumerate() {
            rows.iter_mut()
                .zip(plane)
                .for_each(|(row, &value)| row[column] |= u64::from(value) << (8 * byte));
        }
    }
    let mut start = 0u64;
    let session = |(mut row, number): (Row, usize)| {
        start = start.saturating_add(row[START]);
        row[START] = start;
        session_of(row).ok_or_else(|| Problem::new(format!("session {number} has a value that is too large")))
    };
    rows.into_iter().zip(1..).map(session).collect()
}

/// `None` unless it unpacks to exactly `length` bytes.
fn inflate(text: &str, length: usize) -> Option<Vec<u8>> {
    let (packed, mut bytes) = (BASE64_STANDARD.decode(text).ok()?, Vec::new());
    ZlibDecoder::new(&*packed).take(length as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() == length).then_some(bytes)
}
