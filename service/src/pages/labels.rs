//! What each parameter is called on a page.

use sanderling_advisor::query::parameter;
use sanderling_reports::shared::sentence;

/// Where a parameter's own name would not do.
const LABELS: &[(&str, &str)] = &[
    ("sessions", "Sessions a month"),
    ("duration", "Mean length of a session"),
    ("job", "Work that is like yours"),
    ("job-share", "Share of a session on that work"),
    ("job-reference", "Sessions take the stated time on"),
    ("longest", "Longest session"),
    ("restartable", "Sessions may be restarted"),
    ("always-on", "Sandboxes always on"),
    ("vcpu", "vCPUs"),
    ("cpu-busy", "Share of CPU in use"),
    ("cpu-reserved", "Share of CPU reserved"),
    ("gpu-count", "GPUs in a sandbox"),
    ("spot", "Spot capacity will do"),
    ("concurrency", "Sandboxes at the peak"),
    ("burst", "Started together"),
    ("burst-size", "Sandboxes in a burst"),
    ("burst-within", "A burst starts within"),
    ("reuse", "Sandboxes are reused"),
    ("resumes", "Resumes in a session"),
    ("paused", "Time between its turns"),
    ("idle", "Idle time after the work"),
    ("kept", "Time kept paused"),
    ("retained", "Sandboxes kept all month"),
    ("snapshots", "Snapshots stored"),
    ("volume", "Volumes stored"),
    ("egress", "Traffic out"),
    ("calls", "Commands in a session"),
    ("add-ons", "Add-ons"),
    ("cloud-bill", "Your own cloud bill"),
    ("host-cost", "Cost of one host"),
    ("host-vcpu", "vCPUs of one host"),
    ("host-memory", "Memory of one host"),
    ("host-labour", "Cost of upkeep"),
    ("class", "Kinds of product"),
    ("non-commercial", "Non-commercial plans will do"),
    ("isolation", "Isolation, at least"),
    ("cloud", "Your cloud"),
    ("residency", "Also kept in the region"),
    ("keeps", "A pause keeps"),
    ("retention", "Paused state lasts"),
    ("start", "Start within"),
    ("resume", "Resume within"),
    ("exec", "Run a command within"),
    ("restore", "Restore a snapshot within"),
    ("unarchive", "Restore an archive within"),
    ("success-rate", "Starts that succeed"),
    ("os", "Operating system"),
    ("arch", "CPU architecture"),
    ("sdk", "SDK language"),
    ("language", "Language to run"),
    ("api", "Compatible with the API of"),
    ("budget", "Monthly budget, USD"),
    ("commitment", "Longest commitment"),
    ("self-serve", "No talking to sales"),
    ("incumbent", "In use today"),
    ("incumbent-plan", "Your plan today"),
    ("accept", "Concerns that you accept"),
    ("memory-reserved", "Share of memory reserved"),
    ("include", "Only these offerings"),
    ("exclude", "Not these offerings"),
    ("vendor-claims", "Trust vendors’ timings"),
    ("measured-only", "Trust only measurements"),
    ("max-age", "Oldest evidence"),
    ("previews", "Products in preview"),
    ("unknowns", "Unproven offerings"),
    ("vantage", "Timings from"),
];

/// `key` is a parameter, its path, or its path within a section, such as `burst.within`.
pub fn label(key: &str) -> String {
    let name = parameter(key).map_or_else(|| key.replace(['.', '_'], "-"), |known| known.name.clone());
    let word = |word: &str| match word {
        "cpu" | "gpu" | "os" | "sdk" | "api" => word.to_uppercase(),
        "prefer" => "preferred".to_owned(),
        _ => word.to_owned(),
    };
    match LABELS.iter().find(|(known, _)| *known == name) {
        Some(&(_, label)) => label.to_owned(),
        None => sentence(&name.split('-').map(word).collect::<Vec<_>>().join(" ")),
    }
}
