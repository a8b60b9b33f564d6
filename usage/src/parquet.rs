//! Parquet, one row group at a time.
//!
//! Columns are decoded to Arrow arrays and cast to plain types.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use polars_arrow::array::{Array, ArrayRef, Float64Array, Int64Array, StructArray, Utf8ViewArray};
use polars_arrow::compute::concatenate::concatenate;
use polars_arrow::datatypes::{ArrowDataType, Field, TimeUnit};
use polars_compute::cast::{cast_default, primitive_as_primitive};
use polars_error::{PolarsResult, polars_err};
use polars_parquet::read::{
    BasicDecompressor, ColumnChunkMetadata, FileMetadata, PageReader, column_iter_to_arrays, infer_schema,
    read_metadata,
};
use polars_parquet_format::PageHeader;
use polars_parquet_format::thrift::protocol::TCompactInputProtocol;
use rust_decimal::Decimal;
use rust_decimal::prelude::FromPrimitive;
use sanderling_catalog::document::Problem;

use crate::Limits;
use crate::columns::{Column, Columns};
use crate::roles::Role;
use crate::table::{Cell, Row, Table, Visit};

/// One text can be stored once and stand for every row, so its length multiplies the work.
const LONGEST_TEXT: usize = 256;
/// The least that a value takes in memory, however little it takes in the file.
const BYTES_OF_A_VALUE: u64 = 8;

pub(crate) struct Parquet<'a> {
    bytes: &'a [u8],
    metadata: FileMetadata,
    leaves: Vec<Leaf>,
    most_unpacked_bytes: u64,
}

/// A column, or one field of a struct column.
struct Leaf {
    heading: String,
    /// From the column down to the field.
    path: Vec<Field>,
}

/// Adds the leaves under the last field of a path.
fn add_leaves(path: Vec<Field>, leaves: &mut Vec<Leaf>) {
    const DEEPEST: usize = 6;
    match path.last().map(|field| &field.dtype) {
        Some(ArrowDataType::Struct(children)) if path.len() < DEEPEST => {
            for child in children {
                let mut longer: Vec<_> =
                    path.iter().map(|field| retyped(field, ArrowDataType::Null)).collect();
                longer.push(child.clone());
                add_leaves(longer, leaves);
            }
        }
        _ => {
            let names: Vec<&str> = path.iter().map(|field| field.name.as_str()).collect();
            let heading = names.join(".").trim().chars().take(LONGEST_TEXT).collect();
            leaves.push(Leaf { heading, path });
        }
    }
}

fn retyped(field: &Field, dtype: ArrowDataType) -> Field {
    Field::new(field.name.clone(), dtype, field.is_nullable)
}

/// One column of a row group.
enum Values {
    Text(Utf8ViewArray),
    Typed(Vec<Cell<'static>>),
}

impl<'a> Parquet<'a> {
    pub fn open(bytes: &'a [u8], limits: Limits) -> Result<Self, Problem> {
        let metadata = guarded(|| read_metadata(&mut Cursor::new(bytes)))?;
        let schema = guarded(|| infer_schema(&metadata))?;
        let rows =
            metadata.row_groups.iter().fold(0usize, |rows, group| rows.saturating_add(group.num_rows()));
        if rows > limits.sessions {
            return Err(limits.too_many_sessions());
        }
        let mut leaves = Vec::new();
        schema.iter_values().for_each(|field| add_leaves(vec![field.clone()], &mut leaves));
        Ok(Self { bytes, metadata, leaves, most_unpacked_bytes: limits.unpacked_bytes })
    }

    fn chunks(&self, group: usize, column: &Column) -> Vec<&ColumnChunkMetadata> {
        let path = &self.leaves[column.index].path;
        let under_root = self.metadata.row_groups[group].columns_under_root_iter(&path[0].name);
        let is_leaf = |chunk: &&ColumnChunkMetadata| {
            path.iter().zip(&chunk.descriptor().path_in_schema).all(|(field, name)| field.name == *name)
        };
        under_root.into_iter().flatten().filter(is_leaf).collect()
    }

    /// The row groups that have rows, and how many.
    fn groups(&self) -> impl Iterator<Item = (usize, usize)> {
        self.metadata
            .row_groups
            .iter()
            .map(|group| group.num_rows())
            .enumerate()
            .filter(|&(_, rows)| rows > 0)
    }

    /// By the headers of the pages, which the decoder allocates by. The footer's sizes bind nothing.
    fn unpacked_bytes(&self, columns: &Columns) -> PolarsResult<u64> {
        let damaged = || polars_err!(ComputeError: "it is damaged");
        let mut total = 0u64;
        for column in columns.iter() {
            for chunk in self.groups().flat_map(|(group, _)| self.chunks(group, column)) {
                let range = chunk.byte_range();
                let pages = self.bytes.get(range.start as usize..range.end as usize).ok_or_else(damaged)?;
                let unpacked = unpacked_pages(pages, chunk.num_values()).ok_or_else(damaged)?;
                total = total.saturating_add(unpacked);
            }
        }
        Ok(total)
    }

    fn values(&self, group: usize, column: &Column) -> PolarsResult<Values> {
        let cut_short = || polars_err!(ComputeError: "a column is missing or cut short");
        let (leaf, parents) = self.leaves[column.index].path.split_last().ok_or_else(cut_short)?;
        let leaf = match &leaf.dtype {
            ArrowDataType::Dictionary(_, values, _) => retyped(leaf, (**values).clone()),
            _ => leaf.clone(),
        };
        // The decoder is shown structs that hold this leaf alone, so that nothing else is unpacked.
        let root = (parents.iter().rev())
            .fold(leaf.clone(), |child, parent| retyped(parent, ArrowDataType::Struct(vec![child])));
        let (mut pages, mut types) = (Vec::new(), Vec::new());
        for chunk in self.chunks(group, column) {
            let range = chunk.byte_range();
            let bytes = self.bytes.get(range.start as usize..range.end as usize).ok_or_else(cut_short)?;
            let packed = PageReader::new(Cursor::new(bytes.to_vec().into()), chunk, Vec::new(), usize::MAX);
            pages.push(BasicDecompressor::new(packed, Vec::new()));
            types.push(&chunk.descriptor().descriptor.primitive_type);
        }
        if pages.is_empty() {
            return Err(cut_short());
        }
        let (mut arrays, _) = column_iter_to_arrays(pages, types, root, None)?;
        for array in &mut arrays {
            for _ in parents {
                let parent = array.as_any().downcast_ref::<StructArray>();
                *array = parent.and_then(|parent| parent.values().first().cloned()).ok_or_else(cut_short)?;
            }
        }
        if arrays.iter().map(|array| array.len()).sum::<usize>() != self.metadata.row_groups[group].num_rows()
        {
            return Err(cut_short());
        }
        convert(&leaf, &arrays, column.role)
    }
}

/// What a column's pages unpack to; `None` unless they fill its bytes exactly and hold all its values.
fn unpacked_pages(mut pages: &[u8], mut values_left: i64) -> Option<u64> {
    let mut total = 0;
    while !pages.is_empty() {
        let longest = pages.len().saturating_mul(8);
        let header =
            PageHeader::read_from_in_protocol(&mut TCompactInputProtocol::new(&mut pages, longest)).ok()?;
        let rows = [
            header.data_page_header.map(|data| data.num_values),
            header.data_page_header_v2.map(|data| data.num_values),
        ];
        let rows = rows.into_iter().flatten().max().unwrap_or(0);
        let values = rows.max(header.dictionary_page_header.map_or(0, |words| words.num_values));
        let size = u64::try_from(header.uncompressed_page_size).ok()?;
        total += size.max(u64::try_from(values).ok()? * BYTES_OF_A_VALUE);
        values_left = values_left.saturating_sub(rows.into());
        pages = pages.get(usize::try_from(header.compressed_page_size).ok()?..)?;
    }
    (values_left <= 0).then_some(total)
}

fn convert(field: &Field, arrays: &[ArrayRef], role: Role) -> PolarsResult<Values> {
    use ArrowDataType as Type;
    let integers = |cell: &dyn Fn(i64) -> Cell<'static>| {
        let numbers: Int64Array = cast(arrays, &Type::Int64)?;
        Ok(Values::Typed(numbers.into_iter().map(|n| n.map_or(Cell::Empty, cell)).collect()))
    };
    let float = |number: Option<f64>| match number.filter(|number| !number.is_nan()) {
        Some(number) => Decimal::from_f64(number).map_or(Cell::Text("infinity"), Cell::Number),
        None => Cell::Empty,
    };
    let millis = |count: i64, unit: &TimeUnit| match unit {
        TimeUnit::Second => count.saturating_mul(1000),
        TimeUnit::Millisecond => count,
        TimeUnit::Microsecond => count / 1000,
        TimeUnit::Nanosecond => count / 1_000_000,
    };
    let texts = || cast::<Utf8ViewArray>(arrays, &Type::Utf8View);
    match &field.dtype {
        // As a float, an id would lose its last digits.
        Type::UInt64 if role.is_text() => Ok(Values::Text(texts()?)),
        Type::Boolean if !role.is_basic() => Ok(Values::Text(texts()?)),
        Type::Timestamp(unit, _) => integers(&|count| Cell::Time(millis(count, unit))),
        Type::Duration(unit) => integers(&|count| Cell::Span(millis(count, unit))),
        // As a spreadsheet's serial day, which has no time of day either.
        Type::Date32 => integers(&|days| Cell::Number((days + 25_569).into())),
        Type::Int8 | Type::Int16 | Type::Int32 | Type::Int64 | Type::UInt8 | Type::UInt16 | Type::UInt32 => {
            integers(&|number| Cell::Number(number.into()))
        }
        Type::UInt64 | Type::Float32 | Type::Float64 => {
            Ok(Values::Typed(cast::<Float64Array>(arrays, &Type::Float64)?.into_iter().map(float).collect()))
        }
        Type::Decimal(_, scale) => {
            let mut cells = Vec::new();
            for array in arrays.iter().filter_map(|array| array.as_any().downcast_ref()) {
                let unscaled = primitive_as_primitive::<i128, f64>(array, &Type::Float64);
                cells.extend(unscaled.iter().map(|n| float(n.map(|n| n / 10f64.powi(*scale as i32)))));
            }
            Ok(Values::Typed(cells))
        }
        Type::Null => Ok(Values::Typed(Vec::new())),
        Type::Utf8View | Type::BinaryView => {
            let texts = match texts() {
                Err(_) if is_dispensable(role) => return Ok(Values::Typed(Vec::new())),
                texts => texts?,
            };
            if !role.is_text() && texts.iter().flatten().any(|text| text.len() > LONGEST_TEXT) {
                return Err(
                    polars_err!(ComputeError: "the column `{}` holds text of over {} bytes", field.name, LONGEST_TEXT),
                );
            }
            Ok(Values::Text(texts))
        }
        _ if is_dispensable(role) => Ok(Values::Typed(Vec::new())),
        _ => Err(
            polars_err!(ComputeError: "the column `{}` holds neither numbers, times nor text", field.name),
        ),
    }
}

/// The parts of a column as one array, whose type `A` is that of `to`.
fn cast<A: Array + Clone>(arrays: &[ArrayRef], to: &ArrowDataType) -> PolarsResult<A> {
    let whole = cast_default(concatenate(&Vec::from_iter(arrays.iter().map(AsRef::as_ref)))?.as_ref(), to)?;
    whole.as_any().downcast_ref().cloned().ok_or_else(|| polars_err!(ComputeError: "it is damaged"))
}

/// Whether a column that was picked up by its name may be passed over when it holds lists or bytes.
fn is_dispensable(role: Role) -> bool {
    role.is_text() && !role.is_size() && role != Role::Label
}

impl Table for Parquet<'_> {
    fn headings(&self) -> Vec<&str> {
        self.leaves.iter().map(|leaf| leaf.heading.as_str()).collect()
    }

    fn place_word(&self) -> &'static str {
        "row"
    }

    fn each_row(&self, columns: &Columns, visit: &mut Visit<'_>) -> Result<(), Problem> {
        if guarded(|| self.unpacked_bytes(columns))? > self.most_unpacked_bytes {
            let most = self.most_unpacked_bytes >> 20;
            return Err(Problem::new(format!("the trace unpacks to more than {most} MiB; split it")));
        }
        let mut place = 0;
        for (group, rows) in self.groups() {
            let read = columns.iter().map(|column| Ok((column.role, self.values(group, column)?)));
            let columns: Vec<(Role, Values)> = guarded(|| read.collect())?;
            for index in 0..rows {
                let mut row = Row::EMPTY;
                for (role, values) in &columns {
                    let cell = match values {
                        Values::Text(texts) => (texts.get(index)).map(|text| {
                            Cell::of_text(&text[..text.floor_char_boundary(LONGEST_TEXT)], *role)
                        }),
                        Values::Typed(cells) => cells.get(index).copied(),
                    };
                    row.fill(*role, cell.unwrap_or(Cell::Empty));
                }
                place += 1;
                visit(place, Ok(&row))?;
            }
        }
        Ok(())
    }
}

/// polars panics on a few damaged files. Rust still prints the panic, since only a hook on the whole
/// process could stop that.
fn guarded<T>(read: impl FnOnce() -> PolarsResult<T>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(polars_err!(ComputeError: "it is damaged")))
        .map_err(|error| Problem::new(format!("this Parquet file cannot be read: {error}")))
}
