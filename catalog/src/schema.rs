//! The JSON Schema of an offering's file, for editors.

use serde_json::{Map, Value, json};

use crate::{Class, Counts, EventKind, Key, Kind, Mode, Operation, SourceKind, Term};

fn example(kind: Kind) -> &'static str {
    match kind {
        Kind::Support => "yes",
        Kind::Status => "live",
        Kind::Isolation => "microvm",
        Kind::Place => "de",
        Kind::Text => "some words",
        Kind::Words => "python, typescript",
        Kind::Features => "fixed_ip",
        Kind::Numbers => "1, 2, 4",
        Kind::Number => "8",
        Kind::Memory => "4GiB",
        Kind::Bytes => "20GB",
        Kind::Time => "24h",
        Kind::Pace => "5/s",
        Kind::Money => "$150",
        Kind::Share => "50%",
        Kind::Rate => "$0.05 per vCPU-hour",
        Kind::Quantity => "375 vCPU-minutes",
    }
}

fn claims(label: &str, kind: Kind) -> Value {
    json!({"$ref": "#/$defs/claims", "description": label, "examples": [format!("{} @source", example(kind))]})
}

fn object(properties: Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn by_id(value: Value) -> Value {
    json!({"type": "object", "additionalProperties": value})
}

/// Any fact, plus the keys that are a part's own.
fn part(own: Value) -> Value {
    json!({"type": ["object", "null"], "$ref": "#/$defs/facts", "properties": own, "unevaluatedProperties": false})
}

/// The schema checks shape and spelling; `catalog check` also checks values and references.
pub fn offering_schema() -> Value {
    let text = json!({"type": "string"});
    let flag = json!({"type": "boolean"});
    let count = json!({"type": "integer", "minimum": 0});
    let ids = json!({"type": ["array", "string"], "items": text});
    let price = claims("price", Kind::Rate);
    let facts: Map<String, Value> =
        Key::ALL.iter().map(|key| (key.name().to_owned(), claims(key.label(), key.kind()))).collect();
    let mut meter = json!({
        "name": text, "counts": {"enum": Counts::ALL}, "on": ids, "regional": flag, "round_up": flag, "dependent": flag,
        "tiers": {"type": "array", "items": object(json!({"above": text, "price": price}), &["above", "price"])},
        "tiers_cover_all": flag, "credited": flag, "shares_allowance": text,
    });
    for term in Term::ALL {
        meter[term.name()] = claims(term.label(), term.kind(Counts::Memory));
    }
    let named = by_id(part(json!({"name": text})));
    let or_claims = |part| by_id(json!({"anyOf": [{"$ref": "#/$defs/claims"}, part]}));
    let latency = json!({
        "of": {"enum": Operation::ALL}, "claim": text, "p50": text, "p90": text, "p91": text, "p95": text, "p99": text,
        "samples": count, "succeeded": count, "mode": {"enum": Mode::ALL}, "at_once": count, "vantage": text,
        "call_only": flag, "snapshot_size": text, "runtime": text, "source": text, "date": text, "note": text,
    });
    let name = json!({"type": ["string", "number"], "pattern": "^[^/@]+$"});
    let runs = json!({"type": "integer", "minimum": 1});
    let time = object(json!({"p50": text, "low": text, "high": text, "runs": runs}), &["p50"]);
    let mut job = object(
        json!({
            "job": name, "version": name, "runtime": text, "vcpu": {"type": ["number", "string"]}, "memory": text,
            "billed_vcpu": {"type": ["number", "string"]},
            "source": text, "date": text, "time": time, "steps": by_id(time.clone()),
        }),
        &["job", "version", "vcpu", "memory", "source"],
    );
    job["anyOf"] = json!([{"required": ["time"]}, {"required": ["steps"]}]);
    let event = json!({
        "date": text, "kind": {"enum": EventKind::ALL}, "text": text, "unresolved": {"type": "boolean"},
        "concerns": ids, "source": text,
    });
    let source = json!({
        "kind": {"enum": SourceKind::ALL}, "publisher": text, "title": text, "url": text, "repo": text, "path": text,
        "commit": {"type": ["string", "number"]}, "date": text, "read": text, "first_hand": flag, "note": text,
        "licence": text, "credit": text,
    });
    let shape = json!({
        "name": text, "vcpu": {"type": ["number", "string"]}, "memory": text, "disk": text, "source": text, "on": ids,
        "price": price,
    });
    let watch = json!({
        "url": text, "label": text, "column": text, "under": text, "pointer": text, "figure": {"type": ["string", "number"]},
    });
    let long_form =
        json!({"claim": text, "note": text, "overrules": text, "watch": object(watch, &["figure"])});
    let mut schema = object(
        json!({
            "name": text, "vendor": text, "class": {"enum": Class::ALL}, "url": text, "summary": text,
            "status_feed": text,
            "facts": part(json!({})),
            "together": by_id(claims("whether two facts, written `fork + volumes`, hold at once", Kind::Support)),
            "runtimes": named, "plans": named, "add_ons": named,
            "regions": or_claims(part(json!({"name": text}))),
            "gpus": or_claims(part(json!({"name": text, "price": price}))),
            "shapes": by_id(part(shape)),
            "meters": by_id(object(meter, &[])),
            "latency": {"type": "array", "items": object(latency, &["of", "source"])},
            "jobs": {"type": "array", "items": job},
            "events": {"type": "array", "items": object(event, &["date", "kind", "text", "source"])},
            "sources": by_id(object(source, &["kind"])),
        }),
        &["name", "class"],
    );
    schema["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
    schema["title"] = json!("A Sanderling offering");
    schema["$defs"] = json!({
        "facts": {"properties": facts},
        "claim": {"anyOf": [text, object(long_form, &["claim"])]},
        "claims": {"anyOf": [{"$ref": "#/$defs/claim"}, {"type": "array", "items": {"$ref": "#/$defs/claim"}}]},
    });
    schema
}
