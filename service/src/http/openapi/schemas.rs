//! The JSON Schemas of the types that routes read and write, in the forms that client generators handle best.

use schemars::{
    JsonSchema, Schema, SchemaGenerator,
    generate::SchemaSettings,
    transform::{RecursiveTransform, Transform},
};
use serde_json::{Map, Value};

const COMPONENTS: &str = "#/components/schemas/";
/// Where the types of requests are referred to until their names are settled.
const REQUESTS: &str = "#/requests/";

/// A type can be read more generously than it is written, so each direction has a generator.
pub(super) struct Schemas {
    requests: SchemaGenerator,
    replies: SchemaGenerator,
}

impl Schemas {
    pub fn new() -> Self {
        let under = |path: &'static str| {
            SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = path.into())
        };
        Self {
            requests: under(REQUESTS).for_deserialize().into_generator(),
            replies: under(COMPONENTS).for_serialize().into_generator(),
        }
    }

    pub fn of_request<T: JsonSchema>(&mut self) -> Value {
        tidied(self.requests.subschema_for::<T>().into())
    }

    pub fn of_reply<T: JsonSchema>(&mut self) -> Value {
        tidied(self.replies.subschema_for::<T>().into())
    }

    /// The schema of the value at a dotted path in `T`; `None` if that has keys of its own.
    pub fn of_key<T: JsonSchema>(&mut self, path: &str) -> Option<Value> {
        let root = self.of_request::<T>();
        let key =
            path.split('.').try_fold(&root, |parent, key| self.resolve(parent)["properties"].get(key))?;
        // An optional key is a choice between its type and null, and a URL has no null.
        let mut schema = key.pointer("/anyOf/0").unwrap_or(key).clone();
        if let Some(kind) = schema.pointer("/type/0").cloned() {
            schema["type"] = kind;
        }
        schema.as_object_mut()?.shift_remove("description");
        (self.resolve(&schema)["type"] != "object").then(|| tidied(schema))
    }

    fn resolve<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let name = schema["$ref"].as_str().and_then(|path| path.strip_prefix(REQUESTS));
        name.and_then(|name| self.requests.definitions().get(name)).unwrap_or(schema)
    }

    /// Adds every type that was referred to. One that is read otherwise than it is written also has a `NAMEInput`.
    pub fn add_to(mut self, document: &mut Value) {
        let mut all = Map::new();
        for (name, schema) in self.replies.take_definitions(false) {
            let mut schema = tidied(schema);
            // A later release may add fields.
            if let Some(fields) = schema.as_object_mut() {
                fields.shift_remove("additionalProperties");
            }
            all.insert(name, schema);
        }
        let mut names = Vec::new();
        for (name, schema) in self.requests.take_definitions(false) {
            let schema = tidied(schema);
            let differs = all.get(&name).is_some_and(|written| *written != schema);
            let settled = if differs { format!("{name}Input") } else { name.clone() };
            names.push((format!("{REQUESTS}{name}"), format!("{COMPONENTS}{settled}")));
            all.insert(settled, schema);
        }
        all.sort_keys();
        document["components"]["schemas"] = all.into();
        repoint(document, &names);
    }
}

fn repoint(value: &mut Value, names: &[(String, String)]) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| repoint(field, names)),
        Value::Array(items) => items.iter_mut().for_each(|item| repoint(item, names)),
        Value::String(text) => {
            if let Some((_, settled)) = names.iter().find(|(reference, _)| reference == text) {
                text.clone_from(settled);
            }
        }
        _ => {}
    }
}

fn tidied(mut value: Value) -> Value {
    let tidy = |schema: &mut Schema| {
        if let Some(schema) = schema.as_object_mut() {
            list_words(schema);
            use_common_keywords(schema);
            speak_json(schema);
        }
    };
    if let Ok(schema) = <&mut Schema>::try_from(&mut value) {
        RecursiveTransform(tidy).transform(schema);
    }
    value
}

/// An enum with commented variants is derived as a choice of constants. It becomes one list of words.
fn list_words(schema: &mut Map<String, Value>) {
    let Some(Value::Array(choices)) = schema.get("oneOf") else { return };
    if choices.iter().any(|choice| choice["type"] != "string") {
        return;
    }
    let mut words = Vec::new();
    let mut lines =
        Vec::from_iter(schema.get("description").and_then(Value::as_str).map(|text| format!("{text}\n")));
    for choice in choices {
        words.extend(choice["enum"].as_array().into_iter().flatten().chain(choice.get("const")).cloned());
        if let (Some(word), Some(meaning)) = (choice["const"].as_str(), choice["description"].as_str()) {
            lines.push(format!("- `{word}`: {}", meaning.replace('\n', " ")));
        }
    }
    schema.shift_remove("oneOf");
    schema.insert("description".to_owned(), lines.join("\n").into());
    schema.insert("type".to_owned(), "string".into());
    schema.insert("enum".to_owned(), words.into());
}

/// Few generators know unsigned formats, or tuples.
fn use_common_keywords(schema: &mut Map<String, Value>) {
    if schema.get("format").and_then(Value::as_str).is_some_and(|format| format.starts_with("uint")) {
        schema.insert("format".to_owned(), "int64".into());
    }
    if let Some([first, rest @ ..]) = schema.get("prefixItems").and_then(Value::as_array).map(Vec::as_slice)
        && rest.iter().all(|item| item == first)
    {
        schema.insert("items".to_owned(), first.clone());
        schema.shift_remove("prefixItems");
    }
}

/// Descriptions are Rust's doc comments.
fn speak_json(schema: &mut Map<String, Value>) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = text.replace("`None`", "`null`").replace("[`", "`").replace("`]", "`");
    }
}
