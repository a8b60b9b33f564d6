//! Writes samples as CSV and Parquet, a batch at a time.

mod columns;

use std::future::poll_fn;
use std::io::{self, Write};

use polars_arrow::datatypes::{ArrowSchema, Field};
use polars_arrow::record_batch::RecordBatch;
use polars_parquet::write::{
    CompressionOptions, FileWriter, StatisticsOptions, Version, WriteOptions, get_dtype_encoding,
    row_group_iter,
};
use sanderling_catalog::word_enum;
use sanderling_probes::Sample;
use sqlx::AssertSqlSafe;

use crate::measurements::Selection;
use crate::{Store, samples};
use columns::Column;

/// Samples held at once, which is also a Parquet row group.
const BATCH: usize = 16_384;

word_enum! {
    /// How samples are written.
    Format, "an export format" {
        Csv = "csv",
        Parquet = "parquet",
    }
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Store(#[from] crate::Error),
    #[error("cannot write the export: {0}")]
    Write(#[from] io::Error),
}

impl Store {
    /// Writes the selected samples, oldest first, and gives their number. It blocks while `out` does.
    pub async fn export(
        &self,
        selection: &Selection,
        format: Format,
        out: impl Write + Send,
    ) -> Result<u64, Error> {
        let columns = columns::all();
        let mut writer = Writer::start(format, &columns, out)?;
        let sql = format!(
            "SELECT {} FROM samples WHERE started_at <= $1 ORDER BY started_at, id",
            *samples::COLUMNS
        );
        let mut rows = sqlx::query(AssertSqlSafe(sql)).bind(selection.until_millis()).fetch(&self.pool);
        let (mut batch, mut count) = (Vec::new(), 0);
        while let Some(row) = poll_fn(|context| rows.as_mut().poll_next(context)).await {
            let sample = samples::read(&row.map_err(crate::Error::from)?)?;
            if selection.admits(&sample) {
                batch.push(sample);
                count += 1;
            }
            if batch.len() == BATCH {
                writer.write(&columns, &batch)?;
                batch.clear();
            }
        }
        writer.write(&columns, &batch)?;
        writer.finish()?;
        Ok(count)
    }
}

enum Writer<W: Write> {
    Csv(Box<csv::Writer<W>>),
    Parquet(Box<FileWriter<W>>),
}

impl<W: Write> Writer<W> {
    fn start(format: Format, columns: &[Column], out: W) -> io::Result<Self> {
        Ok(match format {
            Format::Csv => {
                let mut writer = csv::Writer::from_writer(out);
                writer.write_record(columns.iter().map(|column| &column.name)).map_err(from_csv)?;
                Self::Csv(Box::new(writer))
            }
            Format::Parquet => {
                let field = |column: &Column| {
                    Field::new((&*column.name).into(), column.values(&[]).dtype().clone(), true)
                };
                let options = WriteOptions {
                    statistics: StatisticsOptions::default(),
                    version: Version::V1,
                    compression: CompressionOptions::Zstd(None),
                    data_page_size: None,
                };
                let writer =
                    FileWriter::try_new(out, ArrowSchema::from_iter(columns.iter().map(field)), options);
                Self::Parquet(Box::new(writer.map_err(io::Error::other)?))
            }
        })
    }

    fn write(&mut self, columns: &[Column], samples: &[Sample]) -> io::Result<()> {
        match self {
            Self::Csv(writer) => samples.iter().try_for_each(|sample| {
                writer.write_record(columns.iter().map(|column| column.cell(sample))).map_err(from_csv)
            }),
            Self::Parquet(_) if samples.is_empty() => Ok(()),
            Self::Parquet(writer) => {
                let (schema, fields) = (writer.schema().clone(), writer.parquet_schema().fields().to_vec());
                let encodings = schema.iter_values().map(|field| get_dtype_encoding(&field.dtype)).collect();
                let arrays = columns.iter().map(|column| column.values(samples)).collect();
                let batch = RecordBatch::new(samples.len(), schema.into(), arrays);
                let group = row_group_iter(batch, encodings, fields, writer.options());
                writer.write(samples.len() as u64, group).map_err(io::Error::other)
            }
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Csv(mut writer) => writer.flush(),
            Self::Parquet(mut writer) => writer.end(None).map(drop).map_err(io::Error::other),
        }
    }
}

/// Keeps the kind, so that a closed pipe can be told from a full disk.
fn from_csv(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
