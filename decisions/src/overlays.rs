//! A record is handed to others, so it holds only those of the user's private terms that its answer used.

use sanderling_advisor::Answer;
use sanderling_catalog::{
    File, diff,
    document::{self, Content, Node, Problem, same_key},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SECTIONS: &str = "offerings";
const TITLE: &str = "title";

/// The overlays without comments, and without each entry, and each file, that the answer can do without. If any is
/// left out, so are the titles and the files' names, which can tell of the other deals.
///
/// `wanted` is what the answer says with all of them. `answer_with` gives `None` for overlays that cannot be
/// applied. Entries are tried one by one, so that no rule of the advisor has to be repeated here.
pub fn used(
    overlays: &[File],
    wanted: &Value,
    answer_with: impl Fn(&[File]) -> Option<Value>,
) -> Result<Vec<File>, Problem> {
    let read = |file: &File| document::parse(&file.text).map(|node| as_json(&node));
    let trees = Value::Array(overlays.iter().map(read).collect::<Result<_, _>>()?);
    let files = |trees: &Value| {
        let file = |(index, file): (usize, &File)| File::new(&file.name, format!("{:#}\n", trees[index]));
        Vec::from_iter(overlays.iter().enumerate().map(file))
    };
    let mut pruner = Pruner {
        trees: trees.clone(),
        is_enough: |trees: &Value| answer_with(&files(trees)).is_some_and(|answer| answer == *wanted),
    };
    // A plan or a source can go only once the entries that name it have gone.
    loop {
        let before = pruner.trees.clone();
        (0..overlays.len()).rev().for_each(|index| pruner.prune(&format!("/{index}/{SECTIONS}")));
        if pruner.trees == before {
            break;
        }
    }
    let is_cut = pruner.trees != trees;
    let mut kept = pruner.trees;
    if is_cut {
        for overlay in kept.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
            overlay.retain(|key, _| !same_key(key, TITLE));
        }
    }
    let mut files = files(&kept);
    files.retain(|file| !sections(file).is_empty());
    if is_cut {
        for (file, number) in files.iter_mut().zip(1..) {
            file.name = format!("private-terms-{number}.yaml");
        }
    }
    Ok(files)
}

/// The offerings that an overlay has terms for, as it spells them.
pub fn sections(overlay: &File) -> Vec<String> {
    let root = document::parse(&overlay.text).unwrap_or_default();
    root.get(SECTIONS).iter().flat_map(|all| all.entries()).map(|section| section.key.clone()).collect()
}

struct Pruner<F> {
    trees: Value,
    is_enough: F,
}

impl<F: Fn(&Value) -> bool> Pruner<F> {
    /// Removes what is not needed from inside the value at a JSON pointer, the largest parts first.
    fn prune(&mut self, pointer: &str) {
        let steps: Vec<String> = match self.trees.pointer(pointer) {
            Some(Value::Object(entries)) => entries.keys().cloned().collect(),
            Some(Value::Array(items)) => (0..items.len()).map(|index| index.to_string()).collect(),
            _ => return,
        };
        // From the end, so that the items of a list keep their positions.
        for (index, step) in steps.iter().enumerate().rev() {
            let mut without = self.trees.clone();
            match without.pointer_mut(pointer) {
                Some(Value::Object(entries)) => drop(entries.shift_remove(step)),
                Some(Value::Array(items)) => drop(items.remove(index)),
                _ => return,
            }
            if (self.is_enough)(&without) {
                self.trees = without;
            } else {
                self.prune(&format!("{pointer}/{}", step.replace('~', "~0").replace('/', "~1")));
            }
        }
    }
}

/// Every scalar stays text, so that a number keeps its digits.
fn as_json(node: &Node) -> Value {
    match &node.content {
        Content::Empty => Value::Null,
        Content::Text(text) => json!(text),
        Content::List(items) => items.iter().map(as_json).collect(),
        Content::Map(entries) => {
            let key = |key: &str| if same_key(key, SECTIONS) { SECTIONS } else { key }.to_owned();
            entries.iter().map(|entry| (key(&entry.key), as_json(&entry.value))).collect()
        }
    }
}

/// What an answer says. Of an offering that is out, that is only why, and nothing if it was not asked about.
pub fn substance(mut answer: Answer) -> Value {
    answer.excluded.sort_by(|one, other| one.offering.cmp(&other.offering));
    let asked = answer.excluded.iter().filter(|out| !out.is_unasked());
    let excluded =
        Vec::from_iter(asked.map(|out| json!([out.offering, out.name, Vec::from_iter(out.reasons())])));
    json!([
        answer.headline,
        answer.advice,
        answer.load,
        answer.ranked,
        answer.explanation,
        answer.job,
        excluded
    ])
}

/// Where the chosen offering had private terms that the record leaves out. It holds no value.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Withheld {
    /// Only of a forecast, which can choose several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offering: Option<String>,
    field: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<Vec<String>>,
}

impl Withheld {
    /// `changes` lead from the record's catalog to the one that it was cut from.
    pub fn all_in(changes: impl IntoIterator<Item = diff::Change>) -> Vec<Self> {
        Self::by_offering(changes).into_iter().map(|one| Self { offering: None, ..one }).collect()
    }

    pub fn by_offering(changes: impl IntoIterator<Item = diff::Change>) -> Vec<Self> {
        let term = |one: diff::Change| Self { offering: Some(one.offering), field: one.field, on: one.on };
        let mut all = Vec::from_iter(changes.into_iter().map(term));
        all.dedup();
        all
    }

    /// True if the change may be no more than this term, which the record never held.
    pub fn explains(&self, change: &diff::Change) -> bool {
        self.offering.as_ref().is_none_or(|id| *id == change.offering)
            && self.field == change.field
            && (change.on.is_none() || change.on == self.on)
    }
}
