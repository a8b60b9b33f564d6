//! A decision's record: one JSON document that holds everything its answer was made from.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chrono::{DateTime, NaiveDate, SubsecRound, Utc};
use sanderling_advisor::{
    Answer, Candidate, JobSummary, Knowledge, Library, ProbeTarget, Query, Summary, Trace, grounds, recommend,
};
use sanderling_catalog::{
    Catalog, Claim, File, Files, Offering, diff,
    document::{Problem, same_key},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::{
    Error, Finding, bounds,
    changes::reasons,
    check_ids, digest,
    format::PLAIN_FORMAT,
    frozen_trace::FrozenTrace,
    inputs::{Inputs, keep_used_overlays, observed, without_folders},
    jobs::{self, Speeds},
    overlays::{self, Withheld},
    releases::{self, ENGINE},
};

/// In characters, of a note or a title.
pub const LONGEST_NOTE: usize = 10_000;

type Object = Map<String, Value>;

/// A decision with all that it was made from.
///
/// Its objects are laid out as its `engine` wrote them, so a record can be read whatever becomes of their types.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DecisionRecord")]
pub struct Record {
    pub format: u64,
    pub digest: String,
    /// The release that made the answer.
    pub engine: String,
    /// An RFC 3339 time. It is described as text because to write it in another way is an edit.
    #[schemars(with = "String")]
    pub saved_at: DateTime<Utc>,
    /// The chosen offering's id. Of a forecast, those of its first option, joined by `+`.
    pub chosen: String,
    // Optional both ways, so that a generated client has one type to export and to verify.
    #[schemars(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The offerings whose private terms it holds, for whoever opens the file. Release 0.1.0 did not write it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) private_terms: Vec<String>,
    #[schemars(with = "Object")]
    pub query: Value,
    #[schemars(with = "Object")]
    pub(crate) answer: Value,
    pub(crate) day: NaiveDate,
    #[schemars(with = "Vec<Object>")]
    summaries: Value,
    /// The stored timings of jobs that the answer used. Those of the catalog are in its files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<Object>")]
    pub(crate) jobs: Vec<Value>,
    /// The speeds at which a forecast's workloads were priced, for a recheck to compare with. Only format 3 has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<Object>")]
    pub(crate) speeds: Vec<Value>,
    #[schemars(with = "Vec<Object>")]
    findings: Value,
    /// What `catalog verify` had found of this catalog. Release 0.1.0 did not write it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Object>")]
    rereadings: Option<Value>,
    probe_targets: Vec<String>,
    #[schemars(with = "Object")]
    catalog: Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<Object>")]
    pub(crate) withheld: Vec<Withheld>,
    /// The real sessions that were the workload, compressed. Only format 2 has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Object>")]
    pub(crate) trace: Option<Value>,
    /// The same for each workload of a forecast that has a `trace`, by its name. Only format 3 has them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(with = "Object")]
    pub(crate) traces: BTreeMap<String, Value>,
}

/// What the user decided.
#[derive(Clone, Copy, Default)]
pub struct Choice<'a> {
    /// By default, the advised offering.
    pub offering: Option<&'a str>,
    pub note: Option<&'a str>,
}

pub fn id_of(digest: &str) -> String {
    digest.chars().take(12).collect()
}

impl Record {
    /// Answers the query and freezes it all.
    pub fn make(
        inputs: Inputs<'_>,
        mut query: Query,
        choice: Choice<'_>,
        saved_at: DateTime<Utc>,
    ) -> Result<Self, Error> {
        let mut record = Self::blank(inputs, query.title.as_deref(), choice.note, saved_at)?;
        // The digest ignores the order of keys, so the answer must not depend on it.
        query.weights.sort_keys();
        let frozen =
            inputs.usage.map(FrozenTrace::of).transpose().map_err(|problem| problem.under("trace"))?;
        let (packed, frozen) = frozen.map(|frozen| (frozen.packed_bytes(), json!(frozen))).unzip();
        let trace = frozen.as_ref().map(thaw).transpose()?;
        let mut files = without_folders(inputs.files);
        let substance = |library: &Library| {
            Ok(overlays::substance(recommend(library.on(inputs.today), &query, trace.as_ref())?))
        };
        let whole = keep_used_overlays(&mut files, inputs, substance)?;
        (record.query, record.trace) = (json!(query), frozen);
        record.format = record.format_of_answer();
        // From the frozen copy, exactly as `verify` will.
        let library = record.freeze(&files, inputs, substance)?;
        let (answer, catalog) =
            (record.recompute(&library, trace.as_ref())?, library.on(record.day).catalog());
        record.chosen =
            choose(catalog, &answer, choice.offering).map_err(|why| Problem::new(why).under("choose"))?;
        record.private_terms =
            record.private_terms_in(&answer).into_iter().map(|(id, _)| id.to_owned()).collect();
        let left_out = whole.iter().flat_map(|whole| diff::changes(catalog, whole, record.day));
        record.withheld = Withheld::all_in(left_out.filter(|change| change.offering == record.chosen));
        record.answer = json!(answer);
        record.seal(packed)
    }

    /// What every record holds, other than its catalog.
    pub(crate) fn blank(
        inputs: Inputs<'_>,
        title: Option<&str>,
        note: Option<&str>,
        saved_at: DateTime<Utc>,
    ) -> Result<Self, Error> {
        let note = note.map(|note| note.trim().replace("\r\n", "\n")).filter(|note| !note.is_empty());
        check_length("note", note.as_deref())?;
        check_length("title", title)?;
        Ok(Self {
            format: PLAIN_FORMAT,
            digest: String::new(),
            engine: ENGINE.to_owned(),
            saved_at: saved_at.trunc_subsecs(3),
            chosen: String::new(),
            note,
            private_terms: Vec::new(),
            query: Value::Null,
            answer: Value::Null,
            day: inputs.today,
            summaries: json!(inputs.summaries),
            jobs: Vec::new(),
            speeds: Vec::new(),
            findings: json!(inputs.findings),
            rereadings: None,
            probe_targets: inputs.probe_targets.iter().map(ProbeTarget::to_string).collect(),
            catalog: Value::Null,
            withheld: Vec::new(),
            trace: None,
            traces: BTreeMap::new(),
        })
    }

    /// Freezes the catalog, and the timings of jobs that `answer` depends on. Gives all that the record then knows.
    pub(crate) fn freeze(
        &mut self,
        files: &Files,
        inputs: Inputs<'_>,
        answer: impl Fn(&Library) -> Result<Value, Error>,
    ) -> Result<Library, Error> {
        self.catalog = json!(files);
        if !inputs.rereadings.is_empty() {
            // The others could tell of overlays that the record leaves out.
            let used = inputs.rereadings.bearing_on(&self.load_catalog()?);
            self.rereadings = (!used.is_empty()).then(|| json!(used));
        }
        let catalog = Arc::new(self.load_catalog()?);
        let used = jobs::used(inputs.jobs, &catalog, |jobs| {
            answer(&Inputs { jobs, ..inputs }.library(Arc::clone(&catalog)))
        })?;
        self.jobs = used.iter().map(|summary| json!(summary)).collect();
        self.library(catalog)
    }

    /// Gives it its digest. `packed` is the size of its frozen sessions, if it has any.
    pub(crate) fn seal(mut self, packed: Option<usize>) -> Result<Self, Error> {
        self.digest = digest::of(&json!(self));
        if let Some(packed) = packed {
            bounds::check_file(self.to_file().len(), packed).map_err(|problem| problem.under("trace"))?;
        }
        Ok(self)
    }

    pub(crate) fn chose(&self, offering: &str) -> bool {
        self.chosen.split('+').any(|id| id == offering)
    }

    /// The offerings that its overlays have terms for, as they spell them.
    pub(crate) fn overlay_sections(&self) -> Vec<String> {
        let files: Vec<File> = read_part("overlays", &self.catalog["overlays"]).unwrap_or_default();
        files.iter().flat_map(overlays::sections).collect()
    }

    /// A digest of all but when it was saved, which is the same if the same decision is made twice in a day.
    pub fn content_digest(&self) -> String {
        let mut content = json!(self);
        content["saved_at"] = Value::Null;
        digest::of(&content)
    }

    /// The id and name of each offering that its overlays have terms for, by id.
    pub(crate) fn private_terms_in<'a>(&self, saved: &'a Answer) -> BTreeSet<(&'a str, &'a str)> {
        let sections = self.overlay_sections();
        let ranked = saved.ranked.iter().map(|one| (&*one.offering, &*one.name));
        let all = ranked.chain(saved.excluded.iter().map(|one| (&*one.offering, &*one.name)));
        all.filter(|(id, _)| sections.iter().any(|section| same_key(section, id))).collect()
    }

    /// The saved answer in this release's types. The JSON under the digest is left as it is.
    ///
    /// Every earlier release's answer must fit, so a field that is added to [`Answer`], or to a type inside it,
    /// needs `#[serde(default)]`, and one that is renamed needs `#[serde(alias)]`. The tests open frozen records
    /// that hold every such type.
    pub fn read_answer(&self) -> Result<Answer, Error> {
        let mut answer = self.read_saved()?;
        check_ids::fill_in(&mut answer);
        Ok(answer)
    }

    pub(crate) fn read_saved<T: DeserializeOwned>(&self) -> Result<T, Error> {
        read_part("answer", &self.answer).map_err(|cause| match releases::is_later(&self.engine) {
            true => Error::LaterAnswer(self.engine.clone()),
            false => cause,
        })
    }

    pub(crate) fn read_query(&self) -> Result<Query, Error> {
        read_part("query", &self.query)
    }

    /// True if to verify or recheck it can take seconds.
    pub fn is_long_job(&self) -> bool {
        self.trace.is_some() || self.is_forecast()
    }

    pub(crate) fn frozen_sessions(&self) -> Option<u64> {
        let all = self.trace.iter().chain(self.traces.values());
        all.filter_map(|frozen| frozen["sessions"].as_u64()).reduce(u64::saturating_add)
    }

    /// Unpacks and checks the frozen sessions.
    pub(crate) fn read_trace(&self) -> Result<Option<Trace>, Error> {
        self.trace.as_ref().map(thaw).transpose()
    }

    /// Gives newer usage the what-if flags that the frozen usage had.
    pub(crate) fn apply_flags(&self, newer: &mut Trace) -> Result<(), Error> {
        let Some(frozen) = &self.trace else { return Ok(()) };
        let flags = read_part::<FrozenTrace>("trace", frozen)?.flags;
        newer.apply_flags(&self.read_query()?, &Vec::from_iter(flags.iter().map(String::as_str)))?;
        Ok(())
    }

    /// The question as it can be asked today, of a catalog that has the chosen offering.
    pub(crate) fn query_today(&self, catalog: &Catalog) -> Result<Query, Error> {
        let is_listed = |id: &String| catalog.offering(id).is_ok();
        let mut query = self.read_query()?;
        query.as_of = None;
        // That some other offering has left the catalog does not spoil the question. An `include` names the chosen
        // one, so it cannot become empty, which would let every offering in.
        query.include.retain(is_listed);
        query.exclude.retain(is_listed);
        query.incumbent = query.incumbent.filter(is_listed);
        // Nor does it that the plan in use then is no longer listed.
        if query.validate(catalog).is_err() {
            query.incumbent_plan = None;
        }
        Ok(query)
    }

    /// The chosen offering in the saved answer.
    pub(crate) fn chosen_in<'a>(&self, saved: &'a Answer) -> Result<&'a Candidate, Error> {
        let chosen = saved.ranked.iter().find(|candidate| candidate.offering == self.chosen);
        chosen.ok_or_else(|| Problem::new(format!("the saved answer does not rank `{}`", self.chosen)).into())
    }

    /// Each chosen offering in today's catalog, and those of its claims that the choice rests on.
    pub fn grounds<'a>(
        &self,
        knowledge: Knowledge<'a>,
    ) -> Result<Vec<(&'a Offering, Vec<&'a Claim>)>, Error> {
        let listed = |id: &str| {
            knowledge.catalog().offering(id).map_err(|_| {
                Problem::new(format!(
                    "the decision chose `{id}`, which is not in this catalog or its overlays"
                ))
            })
        };
        if self.is_forecast() {
            // Its months weigh every plan.
            let whole = |offering: &'a Offering| {
                (offering, Vec::from_iter(offering.claimed().flat_map(|(.., fact)| fact.claims())))
            };
            return self.chosen.split('+').map(|id| Ok(whole(listed(id)?))).collect();
        }
        let offering = listed(&self.chosen)?;
        let (saved, query) = (self.read_answer()?, self.query_today(knowledge.catalog())?);
        query.validate(knowledge.catalog())?;
        let chosen = self.chosen_in(&saved)?;
        // Advice to stay is about the plan in use, which may not be the one that is ranked.
        let in_use = saved.explanation.incumbent.as_ref().filter(|own| own.offering == self.chosen);
        let (trace, mut claims) = (self.read_trace()?, Vec::new());
        for plan in [&chosen.plan].into_iter().chain(in_use.map(|own| &own.bill.plan)) {
            claims.extend(grounds(
                knowledge,
                &query,
                trace.as_ref(),
                offering,
                [plan.as_deref(), chosen.runtime.as_deref()],
            )?);
        }
        Ok(vec![(offering, claims)])
    }

    /// How many files its catalog has.
    pub(crate) fn file_count(&self) -> usize {
        ["offerings", "overlays"]
            .iter()
            .filter_map(|files| self.catalog[files].as_array())
            .map(Vec::len)
            .sum()
    }

    /// The frozen catalog, with what the user's probes and `catalog verify` had found.
    pub(crate) fn load_catalog(&self) -> Result<Catalog, Error> {
        let catalog = Catalog::load(&read_part("catalog", &self.catalog)?).map_err(Error::Invalid)?;
        let findings: Vec<Finding> = read_part("findings", &self.findings)?;
        let rereadings =
            self.rereadings.as_ref().map(|frozen| read_part("rereadings", frozen)).transpose()?;
        Ok(observed(catalog, &findings, &rereadings.unwrap_or_default()))
    }

    /// All that was known. `catalog` is from [`Record::load_catalog`].
    pub(crate) fn library(&self, catalog: impl Into<Arc<Catalog>>) -> Result<Library, Error> {
        let timings: Vec<JobSummary> = read_each("jobs", &self.jobs)?;
        jobs::check(&timings).map_err(|problem| problem.under("jobs"))?;
        let summaries: Vec<Summary> = read_part("summaries", &self.summaries)?;
        let probe_targets = self.probe_targets.iter().map(|text| text.as_str().into()).collect();
        Ok(Library::new(catalog, &summaries, probe_targets).with_jobs(&timings))
    }

    /// The speeds at which its work was priced; none if it names no job.
    pub(crate) fn read_speeds(&self) -> Result<Vec<Speeds>, Error> {
        match self.answer.get("job") {
            Some(_) => Ok(Vec::from_iter(Speeds::of_answer(&self.read_answer()?))),
            None => read_each("speeds", &self.speeds),
        }
    }

    /// This release's answer from the frozen inputs alone. `library` is from [`Record::library`], and `trace` from
    /// [`Record::read_trace`].
    pub(crate) fn recompute(&self, library: &Library, trace: Option<&Trace>) -> Result<Answer, Error> {
        Ok(recommend(library.on(self.day), &self.read_query()?, trace)?)
    }
}

pub fn thaw(frozen: &Value) -> Result<Trace, Error> {
    Ok(read_part::<FrozenTrace>("trace", frozen)?.thaw().map_err(|problem| problem.under("trace"))?)
}

fn read_part<T: DeserializeOwned>(name: &str, frozen: &Value) -> Result<T, Error> {
    T::deserialize(frozen).map_err(|cause| Problem::new(cause.to_string()).under(name).into())
}

fn read_each<T: DeserializeOwned>(name: &str, frozen: &[Value]) -> Result<Vec<T>, Error> {
    frozen.iter().map(|one| read_part(name, one)).collect()
}

fn check_length(field: &str, text: Option<&str>) -> Result<(), Problem> {
    if text.is_some_and(|text| text.chars().count() > LONGEST_NOTE) {
        return Err(Problem::new(format!("keep it to {LONGEST_NOTE} characters")).under(field));
    }
    Ok(())
}

fn choose(catalog: &Catalog, answer: &Answer, wanted: Option<&str>) -> Result<String, String> {
    let Some(wanted) = wanted else {
        let advised = answer.advised().map(|advised| advised.offering.clone());
        let why = match answer.ranked.is_empty() {
            true => "the answer excludes every offering, so there is nothing to choose",
            false => "the advice is to stay with an offering that the query leaves out; name a ranked one",
        };
        return advised.ok_or_else(|| why.to_owned());
    };
    let id = &catalog.offering_called(wanted.trim())?.id;
    match answer.excluded.iter().find(|exclusion| exclusion.offering == *id) {
        Some(exclusion) => Err(format!("the answer excludes {}. {}", exclusion.name, reasons(exclusion))),
        None => Ok(id.clone()),
    }
}
