//! Finds the columns of a trace by their names.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::document::{Problem, check_utf8};
use sanderling_catalog::units::{Bytes, Memory, Seconds};
use sanderling_catalog::{fold, list, suggestion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    End,
    /// The day, when the start is only a time of day.
    StartDate,
    EndDate,
    Duration,
    Vcpu,
    Memory,
    Disk,
    CpuTime,
}

/// Words that may come before any name.
const PREFIXES: &str = "session sandbox container job task execution vm instance total allocated requested \
    provisioned reserved numberof num";
/// Names of a duration that would lose their meaning with their prefix.
const LENGTHS: [&str; 3] = ["executiontime", "exectime", "totaltime"];
/// Words that may come between a name and its unit.
const FILLERS: &str = "at on timestamp time datetime ts utc gmt iso8601 iso epoch unix size count limit \
    requested request allocated in";

impl Role {
    pub const ALL: [Self; 9] = [
        Self::Start,
        Self::End,
        Self::StartDate,
        Self::EndDate,
        Self::Duration,
        Self::Vcpu,
        Self::Memory,
        Self::Disk,
        Self::CpuTime,
    ];

    /// Folded names. Where a file has several, the earliest wins.
    fn names(self) -> &'static str {
        match self {
            Self::Start => {
                "start started begin began launched launch created creation create opened from timestamp \
                 datetime time ts"
            }
            Self::End => {
                "end ended finish finished stop stopped terminated completed completion killed destroyed \
                 deleted closed until to"
            }
            Self::StartDate => "startdate datestarted createddate creationdate datecreated date day",
            Self::EndDate => "enddate dateended finishdate stopdate",
            Self::Duration => {
                "duration dur elapsed wallclock wall lifetime uptime length runtime running seconds secs \
                 minutes mins hours time"
            }
            Self::Vcpu => "vcpus vcpu cpus cpu ncpus ncpu millicpus millicpu millicores cpucores cores",
            Self::Memory => "memory mem ram",
            Self::Disk => "disk storage ephemeralstorage",
            Self::CpuTime => "cputime activecpu cpuactive cpuused cpuusage cpu",
        }
    }

    /// A unit in milliseconds, vCPUs or bytes.
    pub fn unit(self, unit: &str) -> Result<Decimal, String> {
        if unit.contains(|c: char| !c.is_alphabetic() && c != '.') {
            return Err(format!("`{unit}` is not a unit"));
        }
        let one = format!("1 {unit}");
        match (self, unit.to_lowercase().as_str()) {
            (Self::Memory, _) => one.parse().map(|Memory(bytes)| bytes),
            (Self::Disk, _) => one.parse().map(|Bytes(bytes)| bytes),
            (Self::Vcpu, "vcpu" | "vcpus" | "cpu" | "cpus") => Ok(Decimal::ONE),
            (Self::Vcpu, "m" | "millicpu" | "millicpus" | "millicores") => Ok(dec!(0.001)),
            (Self::Vcpu, "core" | "cores") => Err(CORES.to_owned()),
            (Self::Vcpu, _) => Err(format!("`{unit}` is not a unit of CPU; give vCPUs")),
            (_, "millis") => Ok(Decimal::ONE),
            (_, "us" | "µs" | "μs" | "usec" | "micros" | "microseconds") => Ok(dec!(0.001)),
            (_, "ns" | "nanos" | "nanoseconds") => Ok(dec!(0.000001)),
            _ => one.parse().map(|Seconds(seconds)| (seconds * Decimal::ONE_THOUSAND).normalize()),
        }
    }

    /// The rank of the name that a folded heading has, and its unit.
    fn recognise(self, heading: &str) -> Option<(usize, Option<Decimal>)> {
        self.names().split_whitespace().enumerate().find_map(|(rank, name)| {
            let mut rest = heading.strip_prefix(name)?;
            while let Some(shorter) = FILLERS.split_whitespace().find_map(|word| rest.strip_prefix(word)) {
                rest = shorter;
            }
            match (self, rest) {
                (Self::Vcpu, _) if heading.contains("time") => None,
                // `time` is a start, and `time_ms` a duration.
                (Self::Start, _) if name == "time" && !rest.is_empty() => None,
                // Without a unit, such a column may well be a percentage.
                (Self::CpuTime, "") if !heading.contains("time") => None,
                // `cpu_min` is as likely a least size as minutes, and `cpu_m` is millicpus.
                (Self::CpuTime, "m" | "min") if !heading.contains("time") => None,
                (Self::Duration | Self::Vcpu, "") => Some((rank, self.unit(name).ok())),
                (_, "") => Some((rank, None)),
                _ => Some((rank, Some(self.unit(rest).ok()?))),
            }
        })
    }
}

const CORES: &str = "a core may be one vCPU or two; give vCPUs, in a column named vcpu";

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub index: usize,
    pub heading: String,
    /// See [`Role::unit`].
    pub unit: Option<Decimal>,
}

#[derive(Debug, Default)]
pub(crate) struct Columns([Option<Column>; Role::ALL.len()]);

impl Columns {
    /// How many of the headings are a trace's, and whether they are enough for one.
    pub fn recognised(headings: &[&str]) -> (usize, bool) {
        let roles: Vec<Role> = headings.iter().filter_map(|heading| Some(role_of(heading)?.0)).collect();
        let has = |wanted: &[Role]| roles.iter().any(|role| wanted.contains(role));
        (
            roles.len(),
            has(&[Role::Start, Role::StartDate]) && has(&[Role::End, Role::EndDate, Role::Duration]),
        )
    }

    pub fn find(headings: &[&str]) -> Result<Self, Problem> {
        let found: Vec<_> = headings.iter().map(|heading| role_of(heading)).collect();
        let mut columns = Self::default();
        for role in Role::ALL {
            let mut rivals: Vec<_> = (found.iter().enumerate())
                .filter_map(|(index, found)| {
                    found.filter(|found| found.0 == role).map(|found| (index, found))
                })
                .map(|(index, (_, rank, unit))| ((rank, unit.is_none()), index, unit))
                .collect();
            rivals.sort();
            if let [(first, a, _), (second, b, _), ..] = rivals[..]
                && first == second
            {
                let (a, b) = (headings[a].trim(), headings[b].trim());
                return Err(Problem::new(format!(
                    "the columns `{a}` and `{b}` give the same thing; keep one"
                )));
            }
            columns.0[role as usize] = rivals.first().map(|&(_, index, unit)| Column {
                index,
                heading: headings[index].trim().to_owned(),
                unit,
            });
        }
        for (time, date) in [(Role::Start, Role::StartDate), (Role::End, Role::EndDate)] {
            if columns.get(time).is_none() {
                columns.0.swap(time as usize, date as usize);
            }
        }
        columns.check(headings)?;
        Ok(columns)
    }

    pub fn get(&self, role: Role) -> Option<&Column> {
        self.0[role as usize].as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Role, &Column)> {
        Role::ALL.into_iter().filter_map(|role| Some((role, self.get(role)?)))
    }

    /// Takes the units from a row below the header, and tells whether it is such a row.
    pub fn take_units(&mut self, cells: &[&str]) -> Result<bool, Problem> {
        if cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit())) {
            return Ok(false);
        }
        let mut taken = false;
        for (role, column) in Role::ALL.into_iter().zip(&mut self.0) {
            let Some(column) = column else { continue };
            let written = cells.get(column.index).copied().unwrap_or_default();
            if let Ok(unit) = role.unit(&fold(written))
                && column.unit.is_none_or(|known| known == unit)
            {
                check_utf8(written).map_err(|problem| problem.under(&column.heading))?;
                (column.unit, taken) = (Some(unit), true);
            }
        }
        Ok(taken)
    }

    fn check(&self, headings: &[&str]) -> Result<(), Problem> {
        // Without its lost character, `µs` would be read as seconds.
        for (_, column) in self.iter() {
            check_utf8(&column.heading).map_err(|problem| problem.under(&column.heading))?;
        }
        let used = |index| self.iter().any(|(_, column)| column.index == index);
        let others: Vec<&str> =
            (0..headings.len()).filter(|&index| !used(index)).map(|index| headings[index].trim()).collect();
        let missing = |names: &[&str]| {
            let hint = others.iter().find_map(|other| {
                let hint = suggestion(other, names);
                (other.len() > 2 && hint.ends_with('?')).then(|| format!("; for `{other}`, {hint}"))
            });
            let seen: Vec<String> = headings.iter().map(|heading| format!("`{}`", heading.trim())).collect();
            let (names, seen, hint) = (list(names, "or"), list(&seen, "and"), hint.unwrap_or_default());
            Err(Problem::new(format!(
                "a trace needs a column named {names}, and this header has {seen}{hint}"
            )))
        };
        if self.get(Role::Start).is_none() {
            return missing(&["start"]);
        }
        if self.get(Role::End).or(self.get(Role::Duration)).is_none() {
            return missing(&["end", "duration"]);
        }
        if let Some(column) = self.get(Role::Vcpu).filter(|column| column.unit.is_none())
            && fold(&column.heading).contains("cores")
        {
            return Err(Problem::new(CORES).under(&column.heading));
        }
        for (role, word, name) in [
            (Role::Vcpu, "cpu", "vcpu"),
            (Role::CpuTime, "cpu", "cpu_seconds"),
            (Role::Memory, "mem", "memory_mb"),
            (Role::Disk, "disk", "disk_gb"),
        ] {
            let near = others.iter().find(|other| fold(other).contains(word));
            if let (None, Some(near)) = (self.get(role), near) {
                tracing::warn!("the trace's column {near:?} is not used; one named like {name} would be");
            }
        }
        Ok(())
    }
}

fn role_of(heading: &str) -> Option<(Role, usize, Option<Decimal>)> {
    if heading.len() > 80 || heading.contains('%') {
        return None;
    }
    // Folding would make `cpu_s` and `CPU (s)` a plural.
    let lower = heading.trim().to_lowercase();
    let in_seconds = ["_s", " s", " (s)", "[s]"].iter().any(|ending| lower.ends_with(ending));
    let folded = fold(heading).replace('#', "") + if in_seconds { "econds" } else { "" };
    let folded = LENGTHS.iter().fold(folded, |folded, name| folded.replace(name, "elapsed"));
    let mut rest = folded.as_str();
    while let Some(shorter) = PREFIXES.split_whitespace().find_map(|word| rest.strip_prefix(word)) {
        rest = shorter;
    }
    Role::ALL.into_iter().find_map(|role| role.recognise(rest).map(|(rank, unit)| (role, rank, unit)))
}
