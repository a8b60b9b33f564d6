//! `audit`: the bill, its parts and the savings.

use sanderling_advisor::{Audit, Saving};
use sanderling_reports::shared::audit_words as words;
use serde_json::{Map, Value, json};

use super::{Arguments, Reply, Trim, assumed, how_it_was_read, itemised, totals, with_basis, without_blanks};
use crate::{
    auditing::{AuditRequest, Files},
    backend::Backend,
    failure::Result,
};

const SESSIONS_NAMED: usize = 3;
const TRIMS: &[Trim] = &[
    Trim::new("/by", 8, 3),
    Trim::new("/not_looked_for", 5, 1),
    Trim::new("/trace", 6, 2),
    Trim::new("/savings", 6, 3),
];

pub async fn call(backend: &Backend, mut given: Map<String, Value>, verbose: bool) -> Result<Reply> {
    // An amount is a parameter, and a file has several lines.
    let is_file =
        given.get("invoice").and_then(Value::as_str).is_some_and(|text| text.trim().contains(['\n', '{']));
    let invoice = is_file.then(|| given.shift_remove("invoice")).flatten();
    let invoice = invoice.as_ref().and_then(Value::as_str).map(|text| text.to_owned().into());
    let Arguments { parameters, query, trace } = Arguments::read(given)?;
    let request = AuditRequest::of_files(backend, parameters, Files { query, trace, invoice }).await?;
    request
        .answer(backend, move |snapshot, audit| {
            Ok(with_basis(Reply::new(show(&audit, verbose), TRIMS), snapshot))
        })
        .await
}

fn show(audit: &Audit, verbose: bool) -> Value {
    let saving = |saving: &Saving| {
        let shown = json!({
            "kind": saving.kind, "amount": saving.amount, "text": saving.text, "caution": saving.caution,
            "worst": words::worst(saving, if verbose { usize::MAX } else { SESSIONS_NAMED }),
        });
        without_blanks(shown, &["caution"])
    };
    let warnings = words::warnings(audit).into_iter().map(|(heading, text)| format!("{heading}: {text}"));
    let by = audit.by.iter().map(|portion| {
        json!({"value": words::portion_name(portion, words::WIDEST_LABEL), "amount": portion.amount})
    });
    let invoice = audit.invoice.as_ref().map(
        |invoice| json!({"amount": invoice.amount, "unexplained": invoice.unexplained, "text": invoice.text}),
    );
    let shown = json!({
        "headline": audit.headline, "warnings": Vec::from_iter(warnings), "offering": audit.offering, "plan": audit.plan,
        "month": audit.month, "bill": if verbose { itemised(&audit.bill) } else { totals(&audit.bill) },
        "savings": Vec::from_iter(words::savings(audit).into_iter().map(saving)), "by_column": audit.by_column,
        "by": Vec::from_iter(by), "change": audit.change.as_ref().map(|change| &change.text), "invoice": invoice,
        "not_looked_for": words::gaps(audit), "trace": how_it_was_read(Some(&audit.trace)),
        "assumed": assumed(&audit.assumptions), "as_of": audit.as_of, "catalog": audit.catalog.version,
    });
    without_blanks(shown, &["plan", "change", "invoice"])
}
