//! Raw samples.

use std::sync::LazyLock;

use sanderling_probes::{Failure, Keeps, Phase, Placement, Sample, Size, Tokens};
use serde::Serialize;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Row};

use crate::measurements::changes::Changes;
use crate::values::{
    count, from_json, from_thousandths, millis, signed, text, thousandths, time, to_json, variant,
};
use crate::{Result, Store, findings, jobs};

/// Rows in one INSERT, well within both engines' limits on parameters.
const ROWS_AT_ONCE: usize = 20;

/// Every column, in the order in which `bind` fills them.
pub(crate) static COLUMNS: LazyLock<String> = LazyLock::new(|| {
    let fixed = "id, run, publisher, source, offering, runtime, started_at, suite, mode, concurrency, vantage, \
        via, region, image, millicpu, memory_mib, connection, probe_version, model, ok, blame, error_phase, \
        error_kind, error, resumed_from, unsupported, findings, input_tokens, output_tokens, tti_us, \
        stalled_us, vouched, job, job_series";
    Phase::timed().fold(fixed.to_owned(), |all, phase| format!("{all}, {}", column_of(phase)))
});

/// The column that holds a phase's microseconds.
pub(crate) fn column_of(phase: Phase) -> String {
    format!("{}_us", phase.as_str().replace('-', "_"))
}

impl Store {
    /// Stores all the samples or none, and gives how many were new.
    pub async fn add_samples(&self, samples: &[Sample]) -> Result<u64> {
        let mut transaction = self.begin_write().await?;
        let added = insert(&mut transaction, &samples.iter().collect::<Vec<_>>()).await?;
        transaction.commit().await?;
        Ok(added)
    }

    /// A run's samples, in the order in which they started.
    pub async fn samples_of_run(&self, run: &str) -> Result<Vec<Sample>> {
        let sql = format!("SELECT {} FROM samples WHERE run = $1 ORDER BY started_at, id", *COLUMNS);
        sqlx::query(AssertSqlSafe(sql))
            .bind(text(run))
            .fetch_all(&self.pool)
            .await?
            .iter()
            .map(read)
            .collect()
    }
}

/// Adds the samples that are new, inside the caller's transaction, and gives their number.
pub(crate) async fn insert(connection: &mut AnyConnection, samples: &[&Sample]) -> Result<u64> {
    let width = COLUMNS.split(',').count();
    let mut added = 0;
    for chunk in samples.chunks(ROWS_AT_ONCE) {
        let row = |row| {
            (1..=width).map(|column| format!("${}", row * width + column)).collect::<Vec<_>>().join(",")
        };
        let rows = (0..chunk.len()).map(row).collect::<Vec<_>>().join("), (");
        let sql = format!("INSERT INTO samples ({}) VALUES ({rows}) ON CONFLICT (id) DO NOTHING", *COLUMNS);
        let query =
            chunk.iter().try_fold(sqlx::query(AssertSqlSafe(sql)), |query, sample| bind(query, sample))?;
        added += query.execute(&mut *connection).await?.rows_affected();
    }
    for sample in samples {
        findings::add(connection, sample).await?;
    }
    if added > 0 {
        let mut changes = Changes::default();
        changes.touch(connection, &samples.iter().map(|sample| &sample.id).collect::<Vec<_>>()).await?;
        changes.publish(connection).await?;
    }
    Ok(added)
}

type Insert<'q> = Query<'q, Any, AnyArguments>;

fn bind<'q>(query: Insert<'q>, sample: &Sample) -> Result<Insert<'q>> {
    let optional = |value: &Option<String>| value.as_deref().map(text);
    let (placement, error) = (&sample.placement, sample.error.as_ref());
    let query = query
        .bind(text(&sample.id))
        .bind(text(&sample.run))
        .bind(optional(&sample.publisher).unwrap_or_default())
        .bind(optional(&sample.source))
        .bind(text(&sample.offering))
        .bind(optional(&sample.runtime))
        .bind(millis(sample.started_at))
        .bind(sample.suite.as_str())
        .bind(sample.mode.as_str())
        .bind(i64::from(sample.concurrency))
        .bind(text(&sample.vantage))
        .bind(optional(&sample.via))
        .bind(optional(&placement.region))
        .bind(optional(&placement.image))
        .bind(placement.size.vcpu.map(thousandths))
        .bind(placement.size.memory_mib.map(signed))
        .bind(placement.connection.as_str())
        .bind(text(&sample.probe_version))
        .bind(optional(&sample.model))
        .bind(i64::from(sample.ok))
        .bind(sample.blame.map(|blame| blame.as_str()))
        .bind(error.and_then(|error| error.phase).map(Phase::as_str))
        .bind(error.and_then(|error| error.kind).map(|kind| kind.as_str()))
        .bind(error.map(|error| text(&error.message)))
        .bind(sample.resumed_from.map(Keeps::as_str))
        .bind(list(&sample.unsupported)?)
        .bind(list(&sample.findings)?)
        .bind(signed(sample.tokens.input))
        .bind(signed(sample.tokens.output))
        .bind(sample.tti_ms.filter(|_| sample.ok).map(thousandths))
        .bind(sample.stalled_ms.map(thousandths))
        .bind(i64::from(sample.vouched))
        .bind(sample.job.as_ref().map(to_json).transpose()?)
        .bind(jobs::series_of(sample));
    Ok(Phase::timed()
        .fold(query, |query, phase| query.bind(sample.phases_ms.get(&phase).copied().map(thousandths))))
}

fn list<T: Serialize>(items: &[T]) -> Result<Option<String>> {
    (!items.is_empty()).then(|| to_json(&items)).transpose()
}

/// Reads a row that has all of [`COLUMNS`].
pub(crate) fn read(row: &AnyRow) -> Result<Sample> {
    let required = |column| row.try_get::<String, _>(column);
    let optional = |column| row.try_get::<Option<String>, _>(column);
    let number = |column: &str| row.try_get::<Option<i64>, _>(column);
    let started_at = time(row.try_get("started_at")?)?;
    let mut sample = Sample::new(
        required("id")?,
        required("run")?,
        required("offering")?,
        required("vantage")?,
        started_at,
    );
    sample.publisher = optional("publisher")?.filter(|publisher| !publisher.is_empty());
    sample.source = optional("source")?;
    sample.runtime = optional("runtime")?;
    sample.via = optional("via")?;
    sample.vouched = number("vouched")? == Some(1);
    sample.suite = variant(required("suite")?)?;
    sample.mode = variant(required("mode")?)?;
    sample.concurrency = count(row.try_get("concurrency")?)?;
    sample.placement = Placement {
        region: optional("region")?,
        image: optional("image")?,
        size: Size {
            vcpu: number("millicpu")?.map(from_thousandths),
            memory_mib: number("memory_mib")?.map(count).transpose()?,
        },
        connection: variant(required("connection")?)?,
    };
    sample.probe_version = required("probe_version")?;
    sample.model = optional("model")?;
    sample.ok = number("ok")? == Some(1);
    sample.blame = optional("blame")?.map(variant).transpose()?;
    if let Some(message) = optional("error")? {
        let phase = optional("error_phase")?.map(variant).transpose()?;
        sample.error =
            Some(Failure { phase, kind: optional("error_kind")?.map(variant).transpose()?, message });
    }
    sample.resumed_from = optional("resumed_from")?.map(variant).transpose()?;
    sample.unsupported = optional("unsupported")?.map_or(Ok(Vec::new()), |json| from_json(&json))?;
    sample.findings = optional("findings")?.map_or(Ok(Vec::new()), |json| from_json(&json))?;
    sample.tokens =
        Tokens { input: count(row.try_get("input_tokens")?)?, output: count(row.try_get("output_tokens")?)? };
    sample.tti_ms = number("tti_us")?.map(from_thousandths);
    sample.stalled_ms = number("stalled_us")?.map(from_thousandths);
    sample.job = optional("job")?.map(|json| from_json(&json)).transpose()?;
    for phase in Phase::timed() {
        sample.phases_ms.extend(number(&column_of(phase))?.map(|took| (phase, from_thousandths(took))));
    }
    Ok(sample)
}
