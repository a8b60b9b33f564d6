//! What is typed in the Forecast form, which is kept as text until it is read as a file.

use std::collections::BTreeMap;

use sanderling_catalog::document::Problem;

use super::fields::{NAME, Section};
use crate::{
    failure::Result,
    http::{limits, request::Parameters},
};

/// The field for a whole file.
pub const PASTED: &str = "file";

#[derive(Clone, Default)]
pub struct Form {
    /// The first is the whole forecast's.
    pub parts: Vec<Part>,
    pub pasted: String,
}

/// The fields of one workload, one offer or the whole forecast.
#[derive(Clone)]
pub struct Part {
    pub section: Section,
    /// Within its section, from one.
    pub number: usize,
    /// By the field's name. None is blank.
    pub typed: BTreeMap<&'static str, String>,
}

/// The button that was pressed.
pub enum Action {
    Forecast,
    Add(Section),
    Remove(Section, usize),
    Download(FileFormat),
}

#[derive(Clone, Copy)]
pub enum FileFormat {
    Yaml,
    Json,
}

impl Action {
    fn read(value: &str) -> Option<Self> {
        let list = |noun: &str| Section::LISTS.into_iter().find(|section| section.noun() == noun);
        match Vec::from_iter(value.split('-'))[..] {
            ["forecast"] => Some(Self::Forecast),
            ["yaml"] => Some(Self::Download(FileFormat::Yaml)),
            ["json"] => Some(Self::Download(FileFormat::Json)),
            ["add", noun] => list(noun).map(Self::Add),
            ["remove", noun, number] => Some(Self::Remove(list(noun)?, number.parse().ok()?)),
            _ => None,
        }
    }
}

impl Part {
    pub fn blank(section: Section, number: usize) -> Self {
        Self { section, number, typed: BTreeMap::new() }
    }

    /// `workload-2`.
    pub fn id(&self) -> String {
        format!("{}-{}", self.section.noun(), self.number)
    }

    /// What the browser calls one of its fields.
    pub fn input(&self, field: &str) -> String {
        if self.section == Section::Whole { field.to_owned() } else { format!("{}-{field}", self.id()) }
    }

    pub fn value(&self, field: &str) -> &str {
        self.typed.get(field).map_or("", |value| value.trim())
    }

    pub fn set(&mut self, field: &'static str, value: String) {
        if !value.trim().is_empty() {
            self.typed.insert(field, value);
        }
    }

    pub fn usual_name(&self) -> String {
        format!("{} {}", self.section.noun(), self.number)
    }

    pub fn name(&self) -> String {
        self.typed.get(NAME).map_or_else(|| self.usual_name(), |name| name.trim().to_owned())
    }
}

impl Form {
    pub fn blank() -> Self {
        Self::default().completed()
    }

    pub fn read(body: &[u8]) -> Result<(Self, Action)> {
        let mut sent = Parameters::parse(body)?;
        limits::check_document(sent.0.iter().map(|(_, value)| value.len()).sum())?;
        // A form that was held during a sign-in comes back with the token.
        sent.take_each("token");
        let action =
            sent.take::<String>("action")?.map_or(Some(Action::Forecast), |name| Action::read(&name));
        let action = action.ok_or_else(|| Problem::new("the form has no such button").under("action"))?;
        let mut form = Self { parts: Vec::new(), pasted: sent.take_each(PASTED).pop().unwrap_or_default() };
        for section in [Section::Whole, Section::Workload, Section::Offer] {
            for mut part in (1..=section.most()).map(|number| Part::blank(section, number)) {
                let count = sent.0.len();
                for field in section.fields() {
                    part.set(field.name, sent.take_each(&part.input(field.name)).pop().unwrap_or_default());
                }
                if sent.0.len() < count {
                    form.parts.push(part);
                }
            }
        }
        match sent.0.first() {
            Some((name, _)) => Err(Problem::new("the form has no such field").under(name).into()),
            None => Ok((form.completed(), action)),
        }
    }

    /// With the parts that every form has, in order and numbered.
    pub fn completed(mut self) -> Self {
        for section in [Section::Whole, Section::Workload, Section::Offer] {
            if self.of(section).count() < section.fewest() {
                self.parts.push(Part::blank(section, 1));
            }
            for (number, part) in (1..).zip(self.parts.iter_mut().filter(|part| part.section == section)) {
                part.number = number;
            }
        }
        self.parts.sort_by_key(|part| part.section as u8);
        self
    }

    pub fn of(&self, section: Section) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.section == section)
    }

    /// A part that was added and left blank is no part of the forecast. A blank form is of the usual workload.
    pub fn in_use(&self, section: Section) -> Vec<&Part> {
        let filled = Vec::from_iter(self.of(section).filter(|part| !part.typed.is_empty()));
        if filled.is_empty() { self.of(section).take(section.fewest()).collect() } else { filled }
    }

    pub fn with_another(mut self, section: Section) -> Self {
        if self.of(section).count() < section.most() {
            self.parts.push(Part::blank(section, 0));
        }
        self.completed()
    }

    pub fn without(mut self, section: Section, number: usize) -> Self {
        self.parts.retain(|part| (part.section, part.number) != (section, number));
        self.completed()
    }
}
