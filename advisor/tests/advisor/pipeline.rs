//! The shape of the pipeline: imports run one way, and every configuration is evaluated in full.

use std::{fs, path::Path};

use sanderling_advisor::query::presets;
use sanderling_catalog::{Key, Kind};

use crate::{FROZEN, ask, bill, catalog, hourly, order, ranked};

/// The text of a module: its file, or every file under its folder.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

/// The first name in each path that starts with `crate::`.
fn imports(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![usize::from(rest.starts_with('{'))]);
        for (position, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            if depth == 0 {
                break;
            }
            starts.extend((character == ',' && depth == 1).then_some(position + 1));
        }
        let name = |start: usize| {
            rest[start..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
        };
        names.extend(starts.into_iter().filter_map(name).filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn a_module_imports_only_those_declared_above_it() {
    assert_eq!(imports("use crate::{a::{B, C}, d};\nuse crate::e::{F, G};"), ["a", "d", "e"]);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = source(&folder.join("lib"));
    let declared = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let modules: Vec<&str> = declared.collect();
    let stages = ["expand", "size", "bill", "check", "score", "rank", "explain", "words"];
    assert!(modules.iter().filter(|module| stages.contains(module)).eq(&stages));
    for (position, module) in modules.iter().enumerate() {
        for import in imports(&source(&folder.join(module))) {
            assert!(modules[..=position].contains(&import), "`{module}` imports `{import}`");
        }
    }
}

#[test]
fn each_check_of_a_candidate_has_an_id_of_its_own() {
    let acme = catalog(&[("acme", "")]);
    let text = "workload: {kept: 9d}
require: {start: {p50: 2s, p99: 5s}, sdk: [python, go], compliance: [soc2], keeps: disk, retention: 1d}";
    let answer = ask(&acme, text);
    let ids = Vec::from_iter(answer.ranked[0].checks.iter().map(|check| (&*check.id, &*check.requirement)));
    let expected = [
        ("compliance.soc2", "compliance.soc2"),
        ("keeps", "keeps"),
        ("retention", "retention"),
        ("start.p50", "start"),
        ("start.p99", "start"),
        ("sdk.python", "sdk"),
        ("sdk.go", "sdk"),
        ("retention.kept", "retention"),
    ];
    assert_eq!(ids, expected);

    for preset in presets() {
        for candidate in ask(&FROZEN, &format!("preset: {}", preset.name)).ranked {
            let ids: std::collections::HashSet<_> = candidate.checks.iter().map(|check| &check.id).collect();
            assert_eq!(ids.len(), candidate.checks.len(), "{}: {}", preset.name, candidate.offering);
        }
    }
}

#[test]
fn any_fact_bills_the_same_on_one_plan_as_on_them_all() {
    const REST: &str = "gpus: {h100: $2 per GPU-hour @s}
meters:
  cpu: {counts: larger-vcpu, price: $0.1 per core-hour @s, regional: true}
  memory: {counts: memory, price: $7 per GiB-month @s}
  disk: {counts: disk, price: $0.3 per GiB-month @s}
  gpu-memory: {counts: gpu-memory, price: $0.01 per GiB-hour @s}
  kept: {counts: kept-memory, price: $0.2 per GiB-month @s}\n";
    const QUERY: &str = "require: {plan: big}
workload: {sessions: 900, duration: 61s, vcpu: 2, cpu_reserved: 10%, cpu_busy: 1%, memory: 4GiB, disk: 9GiB,
  gpu: h100, gpu_count: 2, idle: auto, kept: 3d}";
    let usual = [
        ("vcpus_per_core", "2"),
        ("gpu_memory", "80GiB"),
        ("idle_timeout", "1m"),
        ("price_factor", "1"),
        ("fee", "$5"),
    ];
    let mut totals = std::collections::BTreeSet::new();
    for &key in Key::ALL.iter().filter(|&&key| !matches!(key, Key::Managed)) {
        let value = match key.kind() {
            Kind::Support => "yes",
            Kind::Number => "3",
            Kind::Numbers => "3, 5",
            Kind::Memory | Kind::Bytes => "11GiB",
            Kind::Time => "7m",
            Kind::Money => "$13",
            Kind::Share => "30%",
            _ => continue,
        };
        let others = usual.iter().filter(|(name, _)| *name != key.name());
        let facts: String = others.map(|(name, value)| format!("  {name}: {value} @s\n")).collect();
        let [general, on_plan] = ["", " on big"].map(|scope| {
            let body = format!(
                "{facts}  {}: {value} @s{scope}\nplans: {{small: {{}}, big: {{}}}}\n{REST}",
                key.name()
            );
            let bill = bill(&catalog(&[("acme", &body)]), "acme", QUERY);
            (bill.low, bill.high)
        });
        assert_eq!(general, on_plan, "{}", key.name());
        totals.insert(general);
    }
    assert!(totals.len() > 15, "few facts moved the bill: {totals:?}");
}

#[test]
fn a_large_market_is_ranked_by_price_with_its_ties() {
    // Prices that jump about. The first and last are alike.
    let dollars = |index: usize| 1 + index * 37 % 70;
    let id = |index: usize| format!("o{index:02}");
    let forks = |index: &usize| index % 3 != 2;
    let body = |index| {
        format!("  fork: {} @s\n{}", if forks(&index) { "yes" } else { "no" }, hourly(dollars(index)))
    };
    let offerings: Vec<_> = (0..=70).map(|index| (id(index), body(index))).collect();
    let market = catalog(&Vec::from_iter(offerings.iter().map(|(id, body)| (id.as_str(), body.as_str()))));
    let answer = ask(&market, "require: {features: [fork]}");

    let mut by_price = Vec::from_iter(0..=70);
    by_price.sort_by_key(|&index| dollars(index));
    let (admitted, refused): (Vec<_>, Vec<_>) = by_price.into_iter().partition(forks);
    assert_eq!(order(&answer), Vec::from_iter(admitted.iter().copied().map(id)));
    assert!(answer.ranked.iter().map(|candidate| candidate.rank).eq(1..=admitted.len()));
    assert!(answer.excluded.iter().map(|out| out.offering.to_string()).eq(refused.into_iter().map(id)));
    assert_eq!(ranked(&answer, "o00").tied_with.concat(), "o70");
}

#[test]
fn each_region_in_the_area_is_tried() {
    const ACME: &str = "regions: {a: de @rival, b: fr @s, c: nl @s}
meters:\n  time: {counts: time, price: $2 per hour @s, regional: true}\n";
    let chosen = |facts: &str, more_meters: &str, question: &str| {
        let market = catalog(&[("acme", &format!("  price_factor: 1 @s\n{facts}{ACME}{more_meters}"))]);
        ranked(&ask(&market, question), "acme").region.clone().unwrap()
    };
    assert_eq!(chosen("", "", "require: {region: eu}"), "a");
    assert_eq!(chosen("", "", "require: {region: eu}\nprefer: {region: nl}"), "c");
    assert_eq!(chosen("", "", "require: {region: eu}\nevidence: {max_age: 90d}"), "b");
    assert_eq!(chosen("  fork: yes @s on c\n", "", "require: {region: eu, features: [fork]}"), "c");
    let surcharge = "  extra:\n    counts: sessions\n    price:\n      - $1 per session @s on a, b\n      - free @s on c\n";
    assert_eq!(chosen("", surcharge, "require: {region: eu}"), "c");
}
