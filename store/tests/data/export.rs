use std::collections::HashMap;
use std::io::Cursor;

use polars_arrow::array::{ArrayRef, BooleanArray, Float64Array, Utf8ViewArray};
use polars_arrow::datatypes::ArrowSchema;
use polars_parquet::read::{
    BasicDecompressor, PageReader, column_iter_to_arrays, infer_schema, read_metadata,
};
use sanderling_probes::{Blame, Phase};
use sanderling_store::Store;
use sanderling_store::export::{Error, Format};
use sanderling_store::measurements::Selection;

use crate::{failed, sqlite, started};

const HOSTILE: &str = "=HYPERLINK(\"x\"), and\na second line";

async fn fill(store: &Store) {
    let mut good = started(0, 12.5);
    good.phases_ms.insert(Phase::FirstExec, 2.25);
    let mut bad = failed(started(1, 0.0), Phase::Create, Blame::Provider);
    (bad.error.as_mut().unwrap().message, bad.vantage) = (HOSTILE.into(), "@home".into());
    store.add_samples(&[bad, good]).await.unwrap();
}

/// The schema, and the columns of the first row group if there is one.
async fn parquet(store: &Store, selection: &Selection) -> (ArrowSchema, HashMap<String, ArrayRef>) {
    let mut bytes = Vec::new();
    store.export(selection, Format::Parquet, &mut bytes).await.unwrap();
    let metadata = read_metadata(&mut Cursor::new(&bytes)).unwrap();
    let (schema, mut columns) = (infer_schema(&metadata).unwrap(), HashMap::new());
    let chunks = metadata.row_groups.iter().take(1).flat_map(|group| group.parquet_columns());
    for (field, chunk) in schema.iter_values().zip(chunks) {
        let own = bytes[chunk.byte_range().start as usize..chunk.byte_range().end as usize].to_vec();
        let pages = BasicDecompressor::new(
            PageReader::new(Cursor::new(own.into()), chunk, vec![], usize::MAX),
            vec![],
        );
        let types = vec![&chunk.descriptor().descriptor.primitive_type];
        let (mut arrays, _) = column_iter_to_arrays(vec![pages], types, field.clone(), None).unwrap();
        columns.insert(field.name.to_string(), arrays.remove(0));
    }
    (schema, columns)
}

#[tokio::test]
async fn csv_keeps_text_as_text_and_a_failure_without_a_time() {
    let (store, _folder) = sqlite().await;
    fill(&store).await;
    let mut bytes = Vec::new();
    assert_eq!(store.export(&Selection::default(), Format::Csv, &mut bytes).await.unwrap(), 2);
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_reader(&bytes[..]).deserialize().map(Result::unwrap).collect();
    let column = |name: &str| rows.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    assert_eq!(column("started_at"), ["2026-01-01T00:00:00.000Z", "2026-01-02T00:00:00.000Z"]);
    assert_eq!(column("tti_ms"), ["12.5", ""]);
    assert_eq!(column("first_exec_ms"), ["2.25", ""]);
    assert_eq!(column("vantage"), ["here", "'@home"]);
    assert_eq!(column("error"), ["", &format!("'{HOSTILE}")]);
}

#[tokio::test]
async fn parquet_has_typed_columns_and_unchanged_text() {
    let (store, _folder) = sqlite().await;
    let mut selection = Selection::default();
    let (schema_of_none, empty) = parquet(&store, &selection).await;
    fill(&store).await;
    let (schema, columns) = parquet(&store, &selection).await;
    assert_eq!((empty.len(), schema_of_none), (0, schema));
    assert_eq!(columns["tti_ms"], Float64Array::from([Some(12.5), None]).boxed());
    assert_eq!(columns["ok"], BooleanArray::from_slice([true, false]).boxed());
    assert_eq!(columns["error"], Utf8ViewArray::from_slice([None, Some(HOSTILE)]).boxed());
    selection.vantage = Some("Here".into());
    assert_eq!(parquet(&store, &selection).await.1["id"].len(), 1);
}

#[tokio::test]
async fn a_full_disk_is_an_error() {
    let (store, _folder) = sqlite().await;
    fill(&store).await;
    for &format in Format::ALL {
        let result = store.export(&Selection::default(), format, &mut [0u8; 100][..]).await;
        assert!(matches!(result, Err(Error::Write(_))), "{format}");
    }
}
