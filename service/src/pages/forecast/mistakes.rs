//! Finds the field that each mistake in the form's file belongs beside, and says it in the form's words.

use sanderling_advisor::ForecastQuery;
use sanderling_catalog::{
    Catalog,
    document::{Node, Problem, same_key},
};
use sanderling_reports::shared::sentence;
use serde::Serialize;

use super::{
    fields::{Field, Kind, LATER, LATER_FROM, NAME, OTHER, REQUIRE, Section},
    file,
    form::{Form, PASTED, Part},
    requirements,
};
use crate::{globals::today, pulling::target_of};

pub const PASTED_LABEL: &str = "A forecast’s file";
const MOST_MISTAKES: usize = 20;

#[derive(Serialize)]
pub struct Mistake {
    /// Of the input at fault. Empty if none is.
    pub name: String,
    label: String,
    pub message: String,
    #[serde(skip)]
    place: Option<(Section, usize, &'static str)>,
}

impl Mistake {
    pub fn new(part: &Part, field: &'static str, message: &str) -> Self {
        let label = find(part.section, field).map_or("", |field| field.label);
        Self {
            name: part.input(field),
            label: match part.section {
                Section::Whole => label.to_owned(),
                _ => format!("{label} ({})", part.name()),
            },
            message: quoted(message),
            place: Some((part.section, part.number, field)),
        }
    }

    /// The file was written by the user, so its lines and keys are theirs.
    pub fn in_pasted(problem: &Problem) -> Self {
        let (name, label) = (PASTED.to_owned(), PASTED_LABEL.to_owned());
        Self { name, label, message: quoted(&problem.to_string()), place: None }
    }
}

fn quoted(message: &str) -> String {
    sentence(&message.replace('`', "\""))
}

fn find(section: Section, name: &str) -> Option<&'static Field> {
    section.fields().iter().find(|field| field.name == name)
}

/// The form's file and what it asks, or every mistake. A reader stops at the first, so each culprit is set aside in turn.
pub fn read(form: &Form, catalog: &Catalog) -> Result<(Node, ForecastQuery), Vec<Mistake>> {
    let (mut rest, mut mistakes) = (form.clone(), Vec::<Mistake>::new());
    for _ in 0..MOST_MISTAKES {
        let read = file::write(&rest).and_then(|text| {
            let blamed = |problem| blame(&rest, &problem);
            let tree = file::parse(&text).map_err(blamed)?;
            let query = ForecastQuery::read(&tree, catalog, today()).map_err(blamed)?;
            Ok((tree, query))
        });
        let mistake = match read {
            Ok(read) if mistakes.is_empty() => return Ok(read),
            Ok(_) => break,
            Err(mistake) => mistake,
        };
        // Everything else rests on the first month and the number of months.
        let place = mistake.place.filter(|(section, ..)| *section != Section::Whole);
        let culprit = place.and_then(|(section, number, field)| {
            let part = rest.parts.iter_mut().find(|part| (part.section, part.number) == (section, number));
            Some((part?, field))
        });
        let Some((part, field)) = culprit else {
            mistakes.push(mistake);
            break;
        };
        let is_first = mistakes.iter().all(|other| !other.name.starts_with(&part.input("")));
        let is_typed = part.typed.remove(field).is_some();
        // Setting one field aside can make a mistake of a blank, a switch or another key.
        let may_follow =
            find(part.section, field).is_some_and(|field| matches!(field.kind, Kind::YesOrNo | Kind::Lines));
        if is_first || (is_typed && !may_follow) {
            mistakes.push(mistake);
        }
        if !is_typed {
            part.typed.clear();
        }
    }
    Err(mistakes)
}

/// `problem` is in the file that the form wrote, whose lines nobody has seen.
pub fn blame(form: &Form, problem: &Problem) -> Mistake {
    let message = &problem.message;
    for section in Section::LISTS {
        let Some(path) = within(&problem.field, &section.key()) else { continue };
        let parts = form.in_use(section).into_iter();
        // A name may have dots in it.
        let named = parts.clone().filter_map(|part| Some((part, within(path, &part.name())?)));
        if let Some((part, path)) = named.min_by_key(|(_, path)| path.len()) {
            return in_part(part, path, message);
        }
        let oddest =
            parts.max_by_key(|part| (part.name().contains(char::is_control), part.name().chars().count()));
        if let Some(part) = oddest.filter(|_| path.is_empty() && message.starts_with("a name")) {
            return Mistake::new(part, NAME, message);
        }
    }
    let whole = &form.parts[0];
    let is_other = file::other_keys(whole).is_ok_and(|keys| keys.get(&problem.field).is_some());
    if is_other
        || Section::Whole.fields().iter().any(|field| !field.key.is_empty() && field.key == problem.field)
    {
        return in_part(whole, &problem.field, message);
    }
    let unplaced = Problem { line: None, file: None, ..problem.clone() };
    Mistake { name: String::new(), label: String::new(), message: quoted(&unplaced.to_string()), place: None }
}

/// The rest of a dotted path that starts with `parent`.
fn within<'a>(path: &'a str, parent: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(parent)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}

fn in_part(part: &Part, path: &str, message: &str) -> Mistake {
    let other = file::other_keys(part).unwrap_or_default();
    let own_change = format!("changes[{}]", other.get("changes").map_or(0, |changes| changes.items().len()));
    let is_required = requirements::read(part.value(REQUIRE)).is_ok_and(|keys| keys.get(path).is_some());
    let keyed = part.section.fields().iter().find(|field| !field.key.is_empty() && field.key == path);
    let field = match (part.section, path) {
        _ if other.get(path).is_some() => OTHER,
        (Section::Offer, "") if part.value("offering").is_empty() => {
            return Mistake::new(part, "offering", "choose the vendor that made the offer");
        }
        (Section::Offer, "") => "discount",
        (Section::Offer, "commit") if message.contains("`term: ") => "term",
        (Section::Workload, "") => NAME,
        _ if is_required => REQUIRE,
        _ => match within(path, &own_change) {
            Some("from") => LATER_FROM,
            Some(_) => LATER,
            None => keyed.map_or(OTHER, |field| field.name),
        },
    };
    if path == "trace" && target_of(part.value(field)).is_none() && field != OTHER {
        return Mistake::new(
            part,
            field,
            "this page reads no files; choose stored usage, or run `sanderling forecast`",
        );
    }
    if field == OTHER {
        let line = other.get(path).and_then(|node| node.line);
        let at = line.map(|line| format!("line {line}, ")).unwrap_or_default();
        return Mistake::new(part, field, &format!("at {at}`{path}`: {message}"));
    }
    Mistake::new(part, field, &with_labels(message, part.section, part.value(field)))
}

/// Puts `commit` as “Commitment”, and `term: 12mo` as `12mo` in “Term”. What was `typed` stays as it is.
fn with_labels(message: &str, section: Section, typed: &str) -> String {
    let label = |key: &str| {
        let mut fields = section.fields().iter().chain(Section::Whole.fields());
        let is_meant = |field: &&Field| {
            !field.key.is_empty()
                && (field.key == key || field.key.rsplit('.').next().is_some_and(|last| same_key(last, key)))
        };
        fields.find(is_meant).map(|field| field.label)
    };
    let reworded = |piece: &str| match piece.split_once(": ") {
        _ if typed.contains(piece) => None,
        Some((key, value)) => Some(format!("`{value}` in “{}”", label(key)?)),
        None => Some(format!("“{}”", label(piece)?)),
    };
    let pieces = message.split('`').enumerate().map(|(index, piece)| match index % 2 {
        0 => piece.to_owned(),
        _ => reworded(piece).unwrap_or_else(|| format!("`{piece}`")),
    });
    pieces.collect()
}
