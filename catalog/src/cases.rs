//! Keeps what is worked out about a fact, once for each case that its claims tell apart.
//!
//! The claims, and not the queries, bound how many cases there are.

use std::sync::OnceLock;

use chrono::NaiveDate;

use crate::{Parts, Setting};

#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub setting: Setting,
    /// Only the claims about self-hosting count.
    pub is_own_copy: bool,
}

/// In this order, so that what is read most shares a line of the processor's cache.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Cases<T> {
    /// Every part that makes a difference.
    named: Parts,
    /// The last of `changes`, or the earliest day.
    last_change: NaiveDate,
    /// For none of the parts, since the last change.
    usual: OnceLock<T>,
    /// A hash table that only grows, so it is read with no lock.
    others: OnceLock<Box<[Link<T>]>>,
    /// The days that differ from the day before, in order.
    changes: Vec<NaiveDate>,
}

/// The parts, how many changes have happened, and whether it is for an own copy.
type Key = (Parts, u32, bool);

type Link<T> = OnceLock<Box<Entry<T>>>;

#[derive(Debug)]
struct Entry<T> {
    key: Key,
    value: T,
    next: Link<T>,
}

impl<T> Cases<T> {
    pub const fn new() -> Self {
        Self {
            named: Parts::NONE,
            last_change: NaiveDate::MIN,
            usual: OnceLock::new(),
            changes: Vec::new(),
            others: OnceLock::new(),
        }
    }

    #[inline]
    pub fn depends_on(&self) -> Parts {
        self.named
    }

    /// Tells more cases apart, and forgets what was kept.
    pub fn distinguish(&mut self, parts: Parts, changes: impl Iterator<Item = NaiveDate>) {
        self.named |= parts;
        self.changes.extend(changes);
        self.changes.sort();
        self.changes.dedup();
        self.last_change = self.changes.last().copied().unwrap_or(NaiveDate::MIN);
        (self.usual, self.others) = Default::default();
    }

    #[inline]
    pub fn get(&self, case: Case, work: impl FnOnce(Case) -> T) -> &T {
        match self.usual.get() {
            Some(value) if self.is_usual(case) => value,
            _ => self.find(case.setting.parts, case.setting.day, case.is_own_copy, work),
        }
    }

    #[inline]
    fn is_usual(&self, Case { setting, is_own_copy }: Case) -> bool {
        !setting.parts.overlaps(self.named) & (setting.day >= self.last_change) & !is_own_copy
    }

    #[inline(never)]
    fn find(&self, parts: Parts, day: NaiveDate, is_own_copy: bool, work: impl FnOnce(Case) -> T) -> &T {
        let parts = parts & self.named;
        let changes = match day >= self.last_change {
            true => self.changes.len(),
            false => self.changes.partition_point(|&on| on <= day),
        };
        let key = (parts, changes as u32, is_own_copy);
        let mut entry = self.others.get().and_then(|table| table[place(key, table)].get());
        while let Some(found) = entry {
            if found.key == key {
                return &found.value;
            }
            entry = found.next.get();
        }
        self.keep(key, Case { setting: Setting { parts, day }, is_own_copy }, work)
    }

    #[cold]
    #[inline(never)]
    fn keep(&self, key: Key, case: Case, work: impl FnOnce(Case) -> T) -> &T {
        if self.is_usual(case) {
            return self.usual.get_or_init(|| work(case));
        }
        let table = self.others.get_or_init(|| {
            let size = (4 * (self.named.count() + self.changes.len())).next_power_of_two();
            std::iter::repeat_with(Link::new).take(size).collect()
        });
        let mut new = Box::new(Entry { key, value: work(case), next: Link::new() });
        let mut link = &table[place(key, table)];
        // Another thread may be adding to the same list, even this very case.
        loop {
            let refused = link.set(new).err();
            let entry = link.wait();
            match refused {
                Some(refused) if entry.key != key => (new, link) = (refused, &entry.next),
                _ => return &entry.value,
            }
        }
    }
}

/// The table's size is a power of two.
fn place<T>((parts, changes, _): Key, table: &[T]) -> usize {
    (parts.hashed() ^ changes as usize) & (table.len() - 1)
}

impl<T> Default for Cases<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// The copy has kept nothing yet.
impl<T> Clone for Cases<T> {
    fn clone(&self) -> Self {
        Self {
            named: self.named,
            last_change: self.last_change,
            changes: self.changes.clone(),
            ..Self::new()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{ptr, thread};

    use super::*;

    fn day(of_month: u32) -> NaiveDate {
        NaiveDate::from_ymd_opt(2026, 12, of_month).unwrap()
    }

    #[test]
    fn threads_that_ask_at_once_share_one_value_for_each_case() {
        let (named, changes) = (Parts::BUILT_IN.without(Parts::SPOT), [day(20), day(10)]);
        let mut cases = Cases::new();
        cases.distinguish(named, changes.into_iter());
        let work = |Case { setting, is_own_copy }| {
            (setting.parts & named, changes.map(|change| setting.day >= change), is_own_copy)
        };
        let subset =
            |bits: usize| Parts::from_iter((0..5).filter(|n| bits >> n & 1 == 1).flat_map(Parts::nth));
        let every_case = (0..64).flat_map(|bits| {
            let parts = subset(bits);
            [1, 9, 10, 19, 20, 31]
                .map(|on| Case { setting: Setting { parts, day: day(on) }, is_own_copy: bits > 31 })
        });
        let ask = || Vec::from_iter(every_case.clone().map(|case| cases.get(case, work)));
        let found = thread::scope(|scope| [(); 4].map(|()| scope.spawn(ask)).map(|one| one.join().unwrap()));

        for values in &found {
            assert!(values.iter().map(|&&value| value).eq(every_case.clone().map(work)));
            assert!(values.iter().zip(&found[0]).all(|(&one, &other)| ptr::eq(one, other)));
        }
        let kept: std::collections::HashSet<_> = found[0].iter().map(|&value| ptr::from_ref(value)).collect();
        assert_eq!(kept.len(), 16 * 3 * 2);
    }
}
