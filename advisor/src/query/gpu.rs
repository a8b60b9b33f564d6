//! The names of GPUs, as buyers and vendors write them: `A100 80G`, `NVIDIA H100 SXM5`, `4090`, `8xH100`.

use sanderling_catalog::{Part, fold};

/// Models that are real, so that asking for one that nobody lists is a question and not a typo.
/// Each has its usual memory in GB, unless it is common in two sizes.
#[rustfmt::skip]
pub(super) const MODELS: &[(&str, Option<u16>)] = &[
    ("H100", Some(80)), ("A100", None), ("L40S", Some(48)), ("T4", Some(16)),
    ("H200", Some(141)), ("H20", Some(96)), ("GH200", None), ("B100", None), ("B200", Some(180)), ("B300", Some(288)),
    ("GB200", None), ("GB300", None), ("A10", Some(24)), ("A10G", Some(24)), ("A30", Some(24)), ("A40", Some(48)),
    ("L4", Some(24)), ("L40", Some(48)), ("V100", None), ("P100", None),
    ("MI300X", Some(192)), ("MI325X", Some(256)), ("MI355X", Some(288)),
    ("RTX 3090", Some(24)), ("RTX 4080", Some(16)), ("RTX 4090", Some(24)), ("RTX 5080", Some(16)), ("RTX 5090", Some(32)),
    ("RTX A4000", Some(16)), ("RTX A5000", Some(24)), ("RTX A6000", Some(48)),
    ("RTX 4000 Ada", Some(20)), ("RTX 6000 Ada", Some(48)), ("RTX PRO 6000", Some(96)),
];
/// Words that do not tell one model from another.
const BRANDS: [&str; 10] =
    ["nvidia", "geforce", "tesla", "rtx", "amd", "instinct", "tensorcore", "blackwell", "gpus", "gpu"];
/// Whole words that drivers and clouds add to a model's name, as in `NVIDIA H100 80GB HBM3`.
const ASIDES: [&str; 8] = ["hbm2", "hbm2e", "hbm3", "hbm3e", "mega", "generation", "server", "edition"];
/// How a model is built into a host. The forms of one model differ in speed and price.
const FORMS: [&str; 3] = ["SXM", "PCIe", "NVL"];

/// A name without its brand, case or punctuation.
#[derive(PartialEq)]
pub(crate) struct Gpu {
    model_and_memory: String,
    form: Option<&'static str>,
}

impl Gpu {
    pub fn new(name: &str) -> Self {
        let (mut model_and_memory, mut form) = (String::new(), None);
        for word in name.split([' ', '-', '_']).map(fold).filter(|word| !ASIDES.contains(&word.as_str())) {
            // The 5 of SXM5 follows from the model.
            let bare = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let found = FORMS.into_iter().find_map(|form| Some((bare.strip_suffix(&fold(form))?, form)));
            model_and_memory += found.map_or(word.as_str(), |(rest, _)| rest);
            form = form.or(found.map(|(_, form)| form));
        }
        for brand in BRANDS {
            if model_and_memory.contains(brand) {
                model_and_memory = model_and_memory.replace(brand, "");
            }
        }
        Self { model_and_memory, form }
    }

    pub fn is_any(&self) -> bool {
        self.model_and_memory == "any"
    }

    /// Whether this names a model, with or without a size of memory. `A10` is not `A100`, nor `A10G`.
    pub fn is_model(&self, name: &str) -> bool {
        self.memory_as(&Self::new(without_memory(name).0).model_and_memory).is_some()
    }

    /// Whether a GPU on sale is the one asked for; `None` if its listing leaves out the memory or the form.
    pub fn is(&self, listed: &Part) -> Option<bool> {
        self.is_listed_as(&listed.id, &listed.name)
    }

    fn is_listed_as(&self, id: &str, listed_name: &str) -> Option<bool> {
        if self.is_any() {
            return Some(true);
        }
        let (name, listed_memory) = without_memory(id);
        let model = Self::new(name);
        let Some(memory) = self.memory_as(&model.model_and_memory) else { return Some(false) };
        let usual = || MODELS.iter().find(|(name, _)| model.is_model(name)).map(|&(_, usual)| usual);
        let has_memory = match (memory, listed_memory) {
            (None, _) => Some(true),
            (Some(asked), Some(listed)) => Some(asked == listed),
            (asked, None) => usual().is_none_or(|usual| usual == asked).then_some(true),
        };
        let listed_form = || model.form.or(Self::new(listed_name).form);
        let has_form = self.form.map_or(Some(true), |asked| Some(asked == listed_form()?));
        match (has_memory, has_form) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            _ => has_memory.and(has_form),
        }
    }

    pub fn may_be(&self, listed: &Part) -> bool {
        self.is(listed) != Some(false)
    }

    /// As [`Self::may_be`], for a model that has only an id.
    pub fn may_be_model(&self, id: &str) -> bool {
        self.is_listed_as(id, id) != Some(false)
    }

    /// If this names the model, the memory that it asks for.
    fn memory_as(&self, model: &str) -> Option<Option<u16>> {
        match self.model_and_memory.strip_prefix(model)? {
            "" => Some(None),
            rest => gigabytes(rest).map(Some),
        }
    }
}

/// `80gb`, `80gib` or `80g`. A leading zero is the end of a longer model's name.
fn gigabytes(text: &str) -> Option<u16> {
    let digits = ["gb", "gib", "g"].into_iter().find_map(|unit| text.strip_suffix(unit))?;
    digits.parse().ok().filter(|_| digits.len() >= 2 && !digits.starts_with('0'))
}

/// A catalog's id, such as `a100-80gb`, as its model and memory.
fn without_memory(id: &str) -> (&str, Option<u16>) {
    let split = id.rsplit_once('-').and_then(|(model, last)| Some((model, Some(gigabytes(last)?))));
    split.unwrap_or((id, None))
}

/// `8xH100`, `H100 x 8` and `H100:8` as the count and the name. A count alone is of any model.
pub(super) fn split_count(text: &str) -> Option<(&str, &str)> {
    const TIMES: [char; 5] = ['x', 'X', '×', '*', ':'];
    // Longer numbers are models, as in RTX4090.
    let is_count = |text: &str| matches!(text.len(), 1 | 2) && text.bytes().all(|byte| byte.is_ascii_digit());
    let splits = [
        Some((text, "any")),
        text.split_once(TIMES),
        text.rsplit_once(TIMES).map(|(name, count)| (count, name)),
        text.split_once(' '),
    ];
    let mut splits = splits.into_iter().flatten().map(|(count, name)| (count.trim(), name.trim()));
    splits.find(|(count, name)| is_count(count) && !name.is_empty())
}
