//! Traces as programs and people write them.

mod columns;
mod doubts;
mod exports;
mod json;
mod sandboxes;

use chrono::{DateTime, Utc};
use polars_arrow::array::{ArrayRef, PrimitiveArray, Utf8ViewArray};
use polars_arrow::datatypes::{ArrowSchema, Field};
use polars_arrow::record_batch::RecordBatch;
use polars_arrow::types::NativeType;
use polars_parquet::write::{
    CompressionOptions, FileWriter, Version, WriteOptions, get_dtype_encoding, row_group_iter,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use sanderling_advisor::{Given, Session, Trace};
use sanderling_usage::{DateOrder, DecimalMark, Options, read_bytes};

const CLEAN: &str = "start,end,vcpu,memory_mb,disk_gb,cpu_seconds
2026-03-02T09:15:00Z,2026-03-02T09:25:30Z,2,4096,10,93.5
2026-03-14T13:00:00Z,2026-03-14T15:00:00Z,0.5,1024,,1250.25
";

const MINUTE: u64 = 60_000;
const HOUR: u64 = 60 * MINUTE;
const GIB: u64 = 1 << 30;

fn at(text: &str) -> i64 {
    text.parse::<DateTime<Utc>>().unwrap().timestamp_millis()
}

fn expected() -> Vec<Session> {
    vec![
        Session {
            start: at("2026-03-02T09:15:00Z"),
            millis: 630_000,
            micro_vcpus: 2_000_000.into(),
            memory_bytes: (4 * GIB).into(),
            disk_bytes: 10_000_000_000.into(),
            cpu_millis: 93_500.into(),
            ..Session::default()
        },
        Session {
            start: at("2026-03-14T13:00:00Z"),
            millis: 7_200_000,
            micro_vcpus: 500_000.into(),
            memory_bytes: GIB.into(),
            cpu_millis: 1_250_250.into(),
            ..Session::default()
        },
    ]
}

#[track_caller]
fn trace_with(content: impl AsRef<[u8]>, options: &Options) -> Trace {
    let content = content.as_ref();
    read_bytes(content, options)
        .unwrap_or_else(|problem| panic!("{problem}\n{}", String::from_utf8_lossy(content)))
}

#[track_caller]
fn trace(content: impl AsRef<[u8]>) -> Trace {
    trace_with(content, &Options::default())
}

/// The sessions, without their places.
#[track_caller]
fn read(content: impl AsRef<[u8]>) -> Vec<Session> {
    trace(content).sessions.into_iter().map(|session| Session { place: 0, ..session }).collect()
}

#[track_caller]
fn refused_with(content: impl AsRef<[u8]>, options: &Options, words: &str) {
    let message = read_bytes(content.as_ref(), options).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[track_caller]
fn refused(content: impl AsRef<[u8]>, words: &str) {
    refused_with(content, &Options::default(), words);
}

fn with_columns(flags: &[&str]) -> Options {
    Options { columns: flags.iter().map(|&flag| flag.into()).collect(), ..Options::default() }
}

fn by(column: &str) -> Options {
    Options { by: Some(column.into()), ..Options::default() }
}

/// How long each session ran and was then kept, and whether it resumes.
fn stretches(trace: &Trace) -> Vec<(u64, Option<u64>, bool)> {
    trace
        .sessions
        .iter()
        .map(|session| (session.millis, session.kept_millis.get(), session.resumes))
        .collect()
}

fn left_out(trace: &Trace) -> Vec<(u64, &str)> {
    trace.notes.left_out.iter().map(|rows| (rows.count, rows.reason.as_str())).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let (header, body) = CLEAN.split_once('\n').unwrap();
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let forms: Vec<Vec<u8>> = vec![
        CLEAN.into(),
        CLEAN.to_uppercase().into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', ",\n,,,\n \n").into(),
        CLEAN.replace(',', " | ").into(),
        european.replace("4096", "4.096").replace("1250,25", "1\u{a0}250,25").into(),
        CLEAN.replace("4096", "\"4,096\"").replace("1024", "1.024e3").into(),
        format!("\u{feff}sep=^\n{}", CLEAN.replace(',', "^")).into(),
        format!("Sessions, March\nStart date,1 March\n\n{CLEAN}Total,,,,,1343.75\n").into(),
        format!("```csv\n{CLEAN}```\n").into(),
        format!("{header}\n{}", body.replacen('\n', &format!("\n{header}\n"), 1)).into(),
        format!("start,end,vcpu,memory,disk,cpu time\n,,,MiB,GB,(s)\n{body}").into(),
        format!("startedAt,Finished At (UTC),vCPUs,RAM [MiB],Disk size in GB,CPU (s)\n{body}").into(),
        format!("created_at,session_end_time,cpu_count,memoryMB,storage_gb,cpu_s\n{body}").into(),
        utf16(&format!("\u{feff}{}", CLEAN.replace(',', "\t"))),
        [b"Caf\xe9\n", CLEAN.as_bytes()].concat(),
        "Date,Start time,Duration,CPU,Memory,Disk,Active CPU time,Note\n\
         2 Mar 2026,9:15 AM,10m30s,2,4 GB,10 GB,0:01:33.5,\"two,\nlines\"\n\
         14 Mar 2026,1:00 PM,2 hours,500m,1Gi,n/a,1250250ms,\n"
            .into(),
    ];
    for form in forms {
        assert_eq!(read(&form), expected(), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn times_have_many_spellings() {
    for spelling in [
        "2026-03-14 13:00",
        "2026-03-14T13:00:00.000400Z",
        "2026-03-14T14:00:00+01:00",
        "2026-03-14 08:00:00-05",
        "2026-03-14 18:30:00 +0530 IST",
        "2026-03-14 13:00:00 UTC",
        "2026-03-14T14:00:00+01:00[Europe/Paris]",
        "2026/03/14 13:00:00",
        "20260314T130000Z",
        "20260314130000",
        "14/03/2026 13:00",
        "3/14/26 1:00 PM",
        "14.03.2026, 13:00:00",
        "14-Mar-26 13:00",
        "14/Mar/2026:13:00:00 +0000",
        "March 14th, 2026 at 1:00\u{202f}pm",
        "Sat, 14 Mar 2026 13:00:00 GMT",
        "Sat Mar 14 13:00:00 UTC 2026",
        "Sat Mar 14 2026 14:00:00 GMT+0100 (Central European Standard Time)",
        "2026-3-14 13:00:00,000",
        "2026.03.14 13:00",
        "2026-Mar-14 13:00",
        "14MAR2026:13:00:00",
        "1:00 PM, March 14, 2026",
        "14 March '26 13:00",
        "3/14/2026, 2:00:00 PM GMT+1",
        "2026-03-14 18:30 UTC+5:30",
        "2026-03-13 24:00 -13:00",
        "1773493200",
        "1773493200.0",
        "1773493200000",
        "1773493200000000000",
        "46095.5416666667",
    ] {
        let sessions = read(format!("start,duration_s\n\"{spelling}\",1\n"));
        assert_eq!(sessions[0].start, at("2026-03-14T13:00:00Z"), "{spelling}");
    }
    assert_eq!(read("start,seconds\n3/14/2026 12:05 AM,1")[0].start, at("2026-03-14T00:05:00Z"));
    assert_eq!(read("start,seconds\n2 Sept 2026 9:05:01.25,1")[0].start, at("2026-09-02T09:05:01.250Z"));
}

#[test]
fn a_part_of_a_time_is_never_taken_for_another() {
    for (spelling, words) in [
        ("Mar 2026 13:00", "is not a date and time"),
        ("14 Mar 13:00:00", "lacks a day, month or year"),
        ("13:00", "lacks a day, month or year"),
        ("26-03-14 13:00", "could start or end with the year"),
        ("01/01/0001 00:00", "the year is not from 2000 to 2099"),
        ("2026-03-14 13:00:61", "is not a date and time"),
        ("2026-03-14 13:00 PM", "is not a date and time"),
        ("2026-03-14 13:00 +130", "is not a date and time"),
        ("2026-03-14 1:00 AMT", "`AMT`"),
    ] {
        refused(format!("start,seconds\n{spelling},1"), words);
    }
}

#[test]
fn windows_1252_matters_only_in_a_column_that_is_used() {
    let saved = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let with_owner = CLEAN.replace('\n', ",Zoë\n").replacen("Zoë", "équipe", 1);
    assert_eq!(read(saved(&format!("Café\n{with_owner}"))), expected());
    for (text, place) in [
        ("start,duration_µs\n1773493200,5", "line 1: duration_\u{fffd}s"),
        ("start,duration\n,µs\n1773493200,5", "line 2: duration"),
        ("start,duration\n1773493200,5s\n1773493200,5µs", "line 3: duration"),
        ("start,seconds\n1773493200,1\u{a0}250", "line 2: seconds"),
        ("start,seconds\n14 März 2026 13:00,1", "line 2: start"),
        ("date,time,seconds\n14 März 2026,13:00,1", "line 2: date"),
    ] {
        refused(saved(text), &format!("{place}: a character here is not UTF-8; save the file as UTF-8"));
    }
}

#[test]
fn lengths_have_many_spellings() {
    for (heading, spelling) in [
        ("duration", "90m"),
        ("duration", "1h 30m"),
        ("duration", "1:30:00"),
        ("duration", "PT1H30M"),
        ("duration", "0 days 01:30:00"),
        ("Duration (s)", "5400"),
        ("duration_s", "1.5 h"),
        ("elapsedMs", "5400000"),
        ("runtime_minutes", "90"),
        ("hours", "1.5"),
        ("Time (s)", "5400"),
        ("execution_time", "90m"),
    ] {
        let sessions = read(format!("start,{heading}\n1773493200,{spelling}\n"));
        assert_eq!(sessions[0].millis, 5_400_000, "{heading} {spelling}");
    }
    assert_eq!(read("start,end,duration_s\n2026-03-14 13:00,2026-03-14 13:01,42")[0].millis, 42_000);
    assert_eq!(read("start,end,runtime\n1773493200,1773493207,python3")[0].millis, 7000);
}

#[test]
fn the_rest_of_the_file_or_an_option_settles_an_ambiguous_value() {
    let first = |rows: &str| read(format!("start;duration_s\n{rows}"))[0];
    assert_eq!(first("01/02/2026 10:00;1\n13/02/2026 10:00;1").start, at("2026-02-01T10:00:00Z"));
    assert_eq!(first("01/02/2026 10:00;1\n01/13/2026 10:00;1").start, at("2026-01-02T10:00:00Z"));
    assert_eq!(first("01.02.2026 10:00;1").start, at("2026-02-01T10:00:00Z"));
    assert_eq!(first("1773493200;1.234\n1773493200;0,5").millis, 1_234_000);
    assert_eq!(first("1773493200;1.234\n1773493200;0.5").millis, 1234);

    let open = "start;duration_s\n01/02/2026 10:00;1,234\n";
    refused(open, "line 2: `01/02/2026 10:00` could have the day or the month first");
    refused("start;duration_s\n1773493200;1,234\n", "--decimal point or --decimal comma");
    refused("start,seconds\n1/2/2026,1\n13/2/2026,1\n2/13/2026,1", "the file has both kinds");
    let options = Options {
        dates: Some(DateOrder::MonthFirst),
        decimal: Some(DecimalMark::Comma),
        ..Options::default()
    };
    let session = read_bytes(open.as_bytes(), &options).unwrap().sessions[0];
    assert_eq!((session.start, session.millis), (at("2026-01-02T10:00:00Z"), 1234));
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (row, words) in [
        ("2026-03-02 10:00,2026-03-02 09:00,2,4096,1,1", "end: the session ends before it starts"),
        ("2026-03-02 10:00,2046-03-02 09:00,2,4096,1,1", "end: the session lasts more than 10 years"),
        ("2026-03-02 10:00,,2,4096,1,1", "the session has no end"),
        (",2026-03-02 10:00,2,4096,1,1", "start: the start is missing"),
        ("2026-02-30 10:00,1773493200,2,4096,1,1", "start: `2026-02-30 10:00` is not a date"),
        ("2026-03-02 10:00 CST,1773493200,2,4096,1,1", "start: `CST`"),
        ("0,1773493200,2,4096,1,1", "start: `0` is not a time"),
        ("1.77349E+12,1773493200,2,4096,1,1", "start: `1.77349E+12` has lost"),
        ("1773493200,1773493201,4097,4096,1,1", "vcpu: `4097` is out of range"),
        ("1773493200,1773493201,0,4096,1,1", "vcpu: `0` is out of range"),
        ("1773493200,1773493201,-2,4096,1,1", "vcpu: `-2` cannot be negative"),
        ("1773493200,1773493201,#REF!,4096,1,1", "vcpu: `#REF!` is not a number"),
        ("1773493200,1773493201,2,65 TiB,1,1", "memory_mb: `65 TiB` is out of range"),
        ("1773493200,1773493201,2,4096,1e27,1", "disk_gb: `1e27` is out of range"),
        ("1773493200,1773493201,2,4096,1,1e9", "cpu_seconds: `1e9` is out of range"),
        ("1773493200,1773493201,0,5,4096,1,1", "the header has 6 cells and this row has 7"),
        ("1773493200,1773493201,2", "the header has 6 cells and this row has 3"),
    ] {
        let file = format!("Title\n{CLEAN}\n{row}\n");
        refused(&file, &format!("line 6: {words}"));
        refused(file.replace('\n', "\r\n"), &format!("line 6: {words}"));
    }
    refused(
        format!("{CLEAN}{}", "x,y,,,,\n".repeat(12)),
        "also bad: lines 5, 6, 7, 8, 9, 10, 11, 12, 13 and 2 more",
    );
    refused(
        "start,seconds,note\n1773493200,1,\"oops\n1773493201,1,fine\n",
        "line 2: a quote that is not closed",
    );
}

#[test]
fn a_file_that_is_no_trace_is_refused_with_the_cause() {
    refused("", "the trace is empty");
    refused("start,end\n", "no sessions");
    refused("strat,end\n1,2", "for `strat`, did you mean `start`?");
    refused("start,vcpu\n1,2", "a column named end or duration");
    refused("start,duration\n1773493200,600", "`600` has no unit; name the column duration_s");
    refused("start,seconds,memory\n1773493200,1,4", "`4` has no unit; name the column memory_mb");
    refused("start,duration\n1773493200,10:30", "`10:30` is ambiguous");
    refused("start,seconds,cores\n1773493200,1,4", "a core may be one vCPU or two");
    refused("start,end,memory_mb,memory_gb\n", "give the same thing");
    refused("start,end,minutes\n1773493200,1773493800,60", "1 h is not the 10 min from start to end");
    refused("date,seconds\n2026-03-02,1\n2026-03-02,1", "no time of day");
    refused(b"PK\x03\x04", "save the sheet as CSV");
    refused(b"PAR1 and no more", "this Parquet file cannot be read");
    let mut options = Options::default();
    options.limits.sessions = 1;
    assert!(read_bytes(CLEAN.as_bytes(), &options).unwrap_err().message.contains("more than 1"));
}

#[test]
fn a_column_that_may_mean_something_else_is_not_used() {
    let session =
        read("start,seconds,cpu %,cpu_usage,memory_used_mb,vcpu_seconds\n1773493200,1,15,15,100,2")[0];
    assert_eq!(
        (session.micro_vcpus, session.cpu_millis, session.memory_bytes),
        (Given::NONE, Given::NONE, Given::NONE)
    );
}

fn texts(values: &[&str]) -> ArrayRef {
    Utf8ViewArray::from_slice_values(values).boxed()
}

fn numbers<T: NativeType>(values: &[T]) -> ArrayRef {
    PrimitiveArray::from_slice(values).boxed()
}

fn parquet_of(columns: &[(&str, ArrayRef)], rows_a_group: usize) -> Vec<u8> {
    let fields = columns.iter().map(|(name, array)| Field::new((*name).into(), array.dtype().clone(), true));
    let (schema, compression) = (ArrowSchema::from_iter(fields), CompressionOptions::Zstd(None));
    let options = WriteOptions {
        statistics: Default::default(),
        version: Version::V1,
        compression,
        data_page_size: None,
    };
    let mut writer = FileWriter::try_new(Vec::new(), schema.clone(), options).unwrap();
    for start in (0..columns[0].1.len()).step_by(rows_a_group) {
        let arrays = columns.iter().map(|(_, array)| array.sliced(start, rows_a_group)).collect();
        let encodings = schema.iter_values().map(|field| get_dtype_encoding(&field.dtype)).collect();
        let batch = RecordBatch::new(rows_a_group, schema.clone().into(), arrays);
        let group = row_group_iter(batch, encodings, writer.parquet_schema().fields().to_vec(), options);
        writer.write(rows_a_group as u64, group).unwrap();
    }
    writer.end(None).unwrap();
    writer.into_inner()
}

#[test]
fn parquet_reads_like_csv() {
    let parquet = |vcpu: f64| {
        let columns = [
            ("start", texts(&["2026-03-02T09:15:00Z", "2026-03-14T13:00:00Z"])),
            ("duration_ms", numbers(&[630_000i64, 7_200_000])),
            ("vcpu", numbers(&[2.0, vcpu])),
            ("memory_gib", numbers(&[4i32, 1])),
            ("disk", Utf8ViewArray::from_slice([Some("10GB"), None]).boxed()),
            ("cpu_seconds", numbers(&[93.5f32, 1250.25])),
        ];
        parquet_of(&columns, 1)
    };
    assert_eq!(read(parquet(0.5)), expected());
    refused(parquet(-1.0), "row 2, vcpu: `-1` is out of range");
}

#[test]
fn a_small_parquet_file_cannot_unpack_without_bound() {
    let parquet = |start: &str, rows: usize| {
        parquet_of(
            &[("start", texts(&vec![start; rows])), ("duration_ms", numbers(&vec![1000i64; rows]))],
            rows,
        )
    };
    let mut options = Options::default();
    options.limits.unpacked_bytes = 1 << 20;
    let start = "2026-03-02T09:15:00Z";
    assert_eq!(read_bytes(&parquet(start, 1000), &options).unwrap().sessions.len(), 1000);
    for file in [parquet(start, 100_000), parquet(&"9".repeat(2 << 20), 1)] {
        let problem = read_bytes(&file, &options).unwrap_err();
        assert!(problem.message.contains("unpacks to more than 1 MiB"), "{problem}");
    }
    refused(parquet(&"9".repeat(257), 2), "text of over 256 bytes");
}

/// `typed.py` beside the file writes it.
#[test]
fn parquet_may_have_timestamps_durations_decimals_and_nested_columns() {
    assert_eq!(read(include_bytes!("fixtures/typed.parquet")), expected());
}

#[test]
fn a_damaged_parquet_file_gets_an_error_even_where_polars_panics() {
    let whole = include_bytes!("fixtures/typed.parquet");
    let mut named_as_damaged = 0;
    for place in 4..whole.len() {
        let mut bytes = whole.to_vec();
        bytes[place] ^= 0xff;
        let problem = read_bytes(&bytes, &Options::default()).err().unwrap_or_default();
        named_as_damaged += usize::from(problem.message.starts_with("this Parquet file cannot be read"));
    }
    assert!(named_as_damaged > 100, "{named_as_damaged}");
}

#[test]
fn a_mangled_file_never_panics() {
    let mut random = StdRng::seed_from_u64(7);
    let pieces = ["9", "99999999999999", ",", ".", ":", "\"", "\n", "e", "-", "é", " ", "PT", "h", "/", "\r"];
    let mut refusals = 0;
    for _ in 0..1500 {
        let mut text = CLEAN.to_owned();
        for _ in 0..random.random_range(1..5) {
            let place = text.floor_char_boundary(random.random_range(0..text.len()));
            text.insert_str(place, pieces[random.random_range(0..pieces.len())]);
        }
        refusals += usize::from(read_bytes(text.as_bytes(), &Options::default()).is_err());
    }
    assert!((1..1500).contains(&refusals));
}

#[test]
fn months_and_splits_are_allowed_up_to_their_limits_and_no_further() {
    // January to March, and twice February. The first ends exactly as April begins.
    let trace =
        b"start,end,vcpu\n2026-01-15T00:00Z,2026-04-01T00:00Z,2\n2026-02-02T10:00Z,2026-02-02T11:00Z,2.0\n\
                  2026-02-03T10:00Z,2026-02-03T11:00Z,4\n";
    let read = |months, splits| {
        let mut options = Options::default();
        (options.limits.months, options.limits.splits) = (months, splits);
        read_bytes(trace, &options).map(|trace| trace.sessions.len()).map_err(|problem| problem.message)
    };
    assert_eq!(read(3, 2), Ok(3));
    assert!(read(2, 2).unwrap_err().starts_with("the trace has more than 2 calendar months"));
    assert!(read(3, 1).unwrap_err().starts_with("the trace has more than 1 month ends"));
}

#[test]
fn a_header_wider_than_a_spreadsheet_is_refused() {
    let refusal = read_bytes(",".repeat(100_000).as_bytes(), &Options::default()).unwrap_err();
    assert_eq!(refusal.message, "a trace has at most 16,384 columns");
}
