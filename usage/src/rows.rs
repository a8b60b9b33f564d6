//! Makes a session of one row.

use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, dec};
use sanderling_advisor::{Given, Session};
use sanderling_catalog::document::{Problem, check_utf8};
use sanderling_catalog::units::{Memory, Seconds};

use crate::columns::Columns;
use crate::exports::Export;
use crate::habits::Habits;
use crate::mapping::flag;
use crate::roles::Role;
use crate::table::{Cell, Row};
use crate::{amounts, times};

const SECOND: u64 = 1000;
const MINUTE: u64 = 60 * SECOND;
// Far above anything real, and low enough that no bill overflows.
/// Less is a size in the wrong unit.
const LEAST_MEMORY: u64 = 1 << 20;

pub(crate) struct Reader<'a> {
    columns: &'a Columns,
    pub habits: &'a mut Habits,
    /// The units that cells have carried, since reading one is slow.
    units: Vec<(Role, String, Decimal)>,
    /// The doubtful columns that turned out to hold something else, and how that showed.
    pub given_up: Vec<(Role, String)>,
}

impl<'a> Reader<'a> {
    pub fn new(columns: &'a Columns, habits: &'a mut Habits) -> Self {
        Self { columns, habits, units: Vec::new(), given_up: Vec::new() }
    }

    /// A paused period has no CPU time, idle time or peak.
    pub fn session(&mut self, row: &Row, is_paused: bool) -> Result<Session, Problem> {
        let missing = "the start is missing; give one, or pass --skip-incomplete to leave such rows out";
        let start = self.time(row, Role::Start, Role::StartDate)?;
        let start = start.ok_or_else(|| self.problem(Role::Start, missing))?;
        let millis = self.length(row, start)?;
        let mut session = Session { start, millis, ..self.size(row, is_paused)? };
        if !is_paused {
            session.cpu_millis = self.cpu_time(row, &session)?;
            session.idle_millis = self.optional(row, Role::Idle, |reader| reader.idle(row, &session))?;
            session.peak_memory_bytes =
                self.optional(row, Role::PeakMemory, |reader| reader.peak_memory(row, &session))?;
        }
        session.egress_bytes = self.optional(row, Role::Egress, |reader| {
            let egress = reader.within(row, Role::Egress, Decimal::ZERO, 1 << 50, "at most 1 PiB")?;
            Ok(egress.map(whole).into())
        })?;
        Ok(session)
    }

    /// A session with nothing but the row's vCPUs, memory and disk.
    pub fn size(&mut self, row: &Row, is_paused: bool) -> Result<Session, Problem> {
        let mut size = Session::default();
        if !is_paused {
            let vcpu =
                self.within(row, Role::Vcpu, dec!(0.001), Session::MOST_VCPUS, "from 0.001 to 4,096 vCPUs");
            let vcpu = vcpu.map_err(|mut problem| {
                if row.get(Role::Vcpu).is_zero() {
                    problem.message += "; if the sandbox was paused, say `paused` in a column named state";
                }
                problem
            })?;
            size.micro_vcpus = vcpu.map(|vcpu| whole(vcpu * dec!(1_000_000))).into();
        }
        if !(is_paused && row.get(Role::Memory).is_zero()) {
            let memory = self.within(
                row,
                Role::Memory,
                LEAST_MEMORY.into(),
                Session::MOST_BYTES,
                "from 1 MiB to 64 TiB",
            )?;
            size.memory_bytes = memory.map(whole).into();
        }
        let disk = self.within(row, Role::Disk, Decimal::ZERO, Session::MOST_BYTES, "at most 64 TiB")?;
        size.disk_bytes = disk.map(whole).into();
        Ok(size)
    }

    /// The milliseconds in a column of lengths.
    pub fn span(&mut self, row: &Row, role: Role) -> Result<Option<u64>, Problem> {
        Ok(self.within(row, role, Decimal::ZERO, Session::LONGEST_MILLIS, "at most 10 years")?.map(whole))
    }

    fn cpu_time(&mut self, row: &Row, session: &Session) -> Result<Given, Problem> {
        let most = Session::MOST_VCPUS * (session.millis + MINUTE);
        let used = self.within(row, Role::CpuTime, Decimal::ZERO, most, "within what 4,096 vCPUs give");
        let used = used?.map(whole);
        if let (Some(used), Some(micro_vcpus)) = (used, session.micro_vcpus.get()) {
            let given = |millis: u64| (u128::from(millis) * u128::from(micro_vcpus) / 1_000_000) as u64;
            let most = given(session.millis + session.millis / 20 + self.slack(row, session));
            if used > most {
                let (used, length) = (Seconds::from_millis(used), Seconds::from_millis(session.millis));
                let (vcpus, most) = (Decimal::new(micro_vcpus as i64, 6), given(session.millis));
                let message = format!(
                    "{used} of CPU time is impossible: {} vCPUs give at most {} in {length}; {}",
                    vcpus.normalize(),
                    Seconds::from_millis(most),
                    self.smaller_unit(Role::CpuTime),
                );
                return Err(self.problem(Role::CpuTime, message));
            }
        }
        Ok(used.into())
    }

    fn idle(&mut self, row: &Row, session: &Session) -> Result<Given, Problem> {
        let Some(idle) = self.span(row, Role::Idle)? else { return Ok(Given::NONE) };
        if idle > session.millis + self.slack(row, session) {
            let (idle, length) = (Seconds::from_millis(idle), Seconds::from_millis(session.millis));
            let hint = self.smaller_unit(Role::Idle);
            let message =
                format!("{idle} of idle time is more than the session's {length}, which includes it; {hint}");
            return Err(self.problem(Role::Idle, message));
        }
        Ok(idle.min(session.millis).into())
    }

    fn peak_memory(&mut self, row: &Row, session: &Session) -> Result<Given, Problem> {
        let peak = self
            .within(row, Role::PeakMemory, Decimal::ZERO, Session::MOST_BYTES, "at most 64 TiB")?
            .map(whole);
        // Caches and shared pages may be counted twice, so a little more is no mistake.
        if let (Some(peak), Some(memory)) = (peak, session.memory_bytes.get())
            && peak > memory + memory / 4
        {
            let message = format!(
                "a peak of {} is well beyond the sandbox's {} of memory; give the right unit, as in {}, or \
                 ignore the column with --column peak_memory=",
                Memory(peak.into()),
                Memory(memory.into()),
                self.flag(Role::PeakMemory, "KiB"),
            );
            return Err(self.problem(Role::PeakMemory, message));
        }
        Ok(peak.into())
    }

    /// How much longer than its row says a session may have been, for the rounding of its times.
    fn slack(&self, row: &Row, session: &Session) -> u64 {
        let lacks_seconds = row.lacks(Role::Duration)
            && session.start % MINUTE as i64 == 0
            && session.millis.is_multiple_of(MINUTE);
        // A vendor's meter also runs while the sandbox boots.
        if lacks_seconds || self.columns.export.is_some() { MINUTE } else { 2 * SECOND }
    }

    fn smaller_unit(&self, role: Role) -> String {
        let unit = self.columns.get(role).and_then(|column| column.unit);
        let (name, unit) = match unit.is_some_and(|unit| unit <= Decimal::ONE) {
            true => ("microseconds", "us"),
            false => ("milliseconds", "ms"),
        };
        let (flag, role) = (self.flag(role, unit), role.name());
        format!("if these are {name}, pass {flag}, or ignore the column with --column {role}=")
    }

    /// Reads a column that a file can do without. A doubtful one is given up at its first odd value.
    fn optional(
        &mut self,
        row: &Row,
        role: Role,
        read: impl FnOnce(&mut Self) -> Result<Given, Problem>,
    ) -> Result<Given, Problem> {
        if row.lacks(role) || self.given_up.iter().any(|(given_up, _)| *given_up == role) {
            return Ok(Given::NONE);
        }
        read(self).or_else(|problem| {
            // Egress is billed, so only words, as of a network policy, show that it means something else.
            let is_billed = role == Role::Egress && !row.get(role).text().starts_with(char::is_alphabetic);
            if is_billed || !self.columns.get(role).is_some_and(|column| column.is_doubtful) {
                return Err(problem);
            }
            self.given_up.push((role, problem.message));
            Ok(Given::NONE)
        })
    }

    pub fn ends_before_start(&mut self, row: &Row) -> bool {
        let times = (self.time(row, Role::Start, Role::StartDate), self.end(row));
        matches!(times, (Ok(Some(start)), Ok(Some(end))) if end < start)
    }

    fn end(&mut self, row: &Row) -> Result<Option<i64>, Problem> {
        self.time(row, Role::End, if row.lacks(Role::EndDate) { Role::StartDate } else { Role::EndDate })
    }

    fn length(&mut self, row: &Row, start: i64) -> Result<u64, Problem> {
        let end = self.end(row)?;
        let stated = self.span(row, Role::Duration);
        let Some(end) = end else {
            let missing = "the session has no end or duration; give one, or pass --skip-incomplete to \
                           leave such rows out";
            return stated?.ok_or_else(|| Problem::new(missing));
        };
        let backwards = "the session ends before it starts; pass --skip-incomplete to leave such rows out";
        let between = u64::try_from(end - start).map_err(|_| self.problem(Role::End, backwards))?;
        if between > Session::LONGEST_MILLIS {
            return Err(self.problem(Role::End, "the session lasts more than 10 years"));
        }
        // Beside an end, a duration is only a check, and `runtime` may even name a language.
        match stated.ok().flatten().filter(|_| self.columns.export != Some(Export::VercelSessions)) {
            Some(stated) if stated.abs_diff(between) > MINUTE + between / 100 => {
                let (stated, between) = (Seconds::from_millis(stated), Seconds::from_millis(between));
                let message = format!(
                    "{stated} is not the {between} from start to end; keep one of the two, with --column \
                     duration= or --column end="
                );
                Err(self.problem(Role::Duration, message))
            }
            // Spreadsheets drop the seconds of a time.
            Some(stated) if start % MINUTE as i64 == 0 && between % MINUTE == 0 => Ok(stated),
            _ => Ok(between),
        }
    }

    pub fn time(&mut self, row: &Row, role: Role, date: Role) -> Result<Option<i64>, Problem> {
        let unit = self.columns.get(role).and_then(|column| column.unit);
        match (self.cell(row, role)?, row.get(date)) {
            (Cell::Empty, _) => return Ok(None),
            (Cell::Text(time), Cell::Text(day)) if times::lacks_date(time) => {
                self.cell(row, date)?;
                times::from_text(&format!("{day} {time}"), None, self.habits)
            }
            (Cell::Text(text), _) => times::from_text(text, unit, self.habits),
            (Cell::Number(number), _) => times::from_number(number, unit, self.habits),
            (Cell::Time(millis), _) => {
                self.habits.saw_time_of_day = true;
                times::plausible(millis)
            }
            (Cell::Span(_), _) => Err("this is a length of time, not a date and time".into()),
        }
        .map(Some)
        .map_err(|message| self.problem(role, message))
    }

    /// A cell's milliseconds, vCPUs or bytes.
    fn within(
        &mut self,
        row: &Row,
        role: Role,
        least: Decimal,
        most: u64,
        range: &str,
    ) -> Result<Option<Decimal>, Problem> {
        let cell = self.cell(row, role)?;
        let is_time = matches!(role, Role::Duration | Role::CpuTime | Role::Idle | Role::TimeLimit);
        let amount = match cell {
            Cell::Empty => return Ok(None),
            Cell::Text(text) if is_time && text.contains(':') => match self.columns.export {
                // Slurm leaves out the hours when there are none.
                Some(Export::Slurm) if text.matches(':').count() == 1 => {
                    clock_span(&format!("0:{text}"), self.habits)
                }
                _ => clock_span(text, self.habits),
            },
            Cell::Text(text) if is_time && text.starts_with("PT") => spelled_span(&text[2..]),
            Cell::Text(text) => amounts::split(text, self.habits).and_then(|(number, unit)| match unit {
                _ if is_time && unit.contains(|c: char| c.is_ascii_digit()) => spelled_span(text),
                _ => self.scale(role, number, unit),
            }),
            Cell::Number(number) => self.scale(role, number, ""),
            Cell::Span(millis) if is_time => Ok(millis.into()),
            Cell::Span(_) | Cell::Time(_) => Err("this is a time, not an amount".into()),
        };
        let amount = amount.map_err(|message| self.problem(role, message))?;
        if amount < least || amount > most.into() {
            let written = match cell {
                Cell::Text(text) => format!("`{text}`"),
                Cell::Number(number) => format!("`{number}`"),
                _ => "the value".into(),
            };
            return Err(self.problem(role, format!("{written} is out of range: it must be {range}")));
        }
        Ok(Some(amount))
    }

    /// A unit in the cell overrules the header's.
    fn scale(&mut self, role: Role, number: Decimal, unit: &str) -> Result<Decimal, String> {
        let unit = match (unit, self.columns.get(role).and_then(|column| column.unit)) {
            ("", Some(unit)) => unit,
            ("", None) if role == Role::Vcpu || number.is_zero() => Decimal::ONE,
            ("", None) => {
                let (cell, other, heading) = match role {
                    Role::Memory => ("MiB", "GiB", "memory_mb or memory_gb"),
                    Role::PeakMemory => ("MiB", "KiB", "peak_memory_mb or peak_memory_gb"),
                    Role::Disk => ("GB", "MB", "disk_mb or disk_gb"),
                    Role::Egress => ("GB", "B", "egress_bytes or egress_gb"),
                    Role::CpuTime => ("s", "ms", "cpu_seconds or cpu_ms"),
                    Role::Idle => ("s", "ms", "idle_seconds or idle_ms"),
                    _ => ("s", "ms", "duration_s or duration_ms"),
                };
                let (flag, other) = (self.flag(role, cell), self.flag(role, other));
                return Err(format!(
                    "`{number}` has no unit; name the column {heading}, write values such as {number}{cell}, \
                     or pass {flag} or {other}"
                ));
            }
            (rest, _) if role == Role::Vcpu && rest.contains(':') => {
                let heading = self.columns.get(role).map_or("NAME", |column| &column.heading);
                let flag = flag(Role::CpuTime, heading, "");
                return Err(format!("this is a length of time, not vCPUs; if it is CPU time, pass {flag}"));
            }
            (name, _) => match self.units.iter().find(|known| known.0 == role && known.1 == name) {
                Some(known) => known.2,
                None => {
                    let unit = role.unit(name)?;
                    self.units.truncate(15);
                    self.units.push((role, name.to_owned(), unit));
                    unit
                }
            },
        };
        Ok(number.saturating_mul(unit))
    }

    /// A cell that is about to be used, unless its file's encoding has garbled it.
    fn cell<'r>(&self, row: &Row<'r>, role: Role) -> Result<Cell<'r>, Problem> {
        let cell = row.get(role);
        if let Cell::Text(text) = cell {
            check_utf8(text).map_err(|problem| self.problem(role, problem.message))?;
        }
        Ok(cell)
    }

    fn flag(&self, role: Role, unit: &str) -> String {
        flag(role, self.columns.get(role).map_or("NAME", |column| &column.heading), unit)
    }

    pub fn problem(&self, role: Role, message: impl Into<String>) -> Problem {
        Problem::new(message).under(self.columns.get(role).map_or("", |column| &column.heading))
    }
}

fn whole(millis: Decimal) -> u64 {
    millis.round().to_u64().unwrap_or(u64::MAX)
}

/// `1h30m`.
fn spelled_span(text: &str) -> Result<Decimal, String> {
    text.parse().map(|Seconds(seconds)| seconds * Decimal::ONE_THOUSAND)
}

/// `0:10:30.5`, perhaps after a number of days, as in `2 days 0:10:30` or `2-00:10:30`.
fn clock_span(text: &str, habits: &mut Habits) -> Result<Decimal, String> {
    let (days, clock) = text
        .rsplit_once(' ')
        .or(text.split_once('-').filter(|(days, _)| !days.is_empty()))
        .unwrap_or(("", text));
    let mut parts = clock.split(':');
    let (Some(hours), Some(minutes), Some(seconds), None) =
        (parts.next(), parts.next(), parts.next(), parts.next())
    else {
        return Err(format!("`{text}` is ambiguous; write hours, minutes and seconds, as in 0:10:30"));
    };
    let bad = || format!("`{text}` is not a length of time such as 0:10:30");
    let (seconds, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, ""));
    let count = |digits: &str| digits.parse::<u32>().map(u64::from).map_err(|_| bad());
    let mut millis = Decimal::from(((count(hours)? * 60 + count(minutes)?) * 60 + count(seconds)?) * 1000);
    if !fraction.is_empty() {
        let fraction = fraction.get(..fraction.len().min(9)).ok_or_else(bad)?;
        millis += Decimal::new(count(fraction)? as i64 * 1000, fraction.len() as u32);
    }
    match days {
        "" => Ok(millis),
        _ => match amounts::split(days, habits)? {
            (days, "d" | "day" | "days" | "day," | "days,") => {
                Ok(days.saturating_mul(dec!(86_400_000)).saturating_add(millis))
            }
            (days, "") if text.contains('-') => {
                Ok(days.saturating_mul(dec!(86_400_000)).saturating_add(millis))
            }
            _ => Err(bad()),
        },
    }
}
