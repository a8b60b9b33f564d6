//! Every driver passes the behaviour suite and the fault matrix.

use std::collections::BTreeSet;

use sanderling_probes::{JobSupport, Keeps, Phase, drivers};
use sanderling_standins::frame::{Fault, Op};

use crate::subject::{Subject, sandbox_targets, vendor_drivers};

fn subject(target: &'static str) -> Subject {
    let mut subject = Subject::new(target);
    subject.key_reaches_sandbox = matches!(target, "blaxel" | "daytona-v0" | "cubesandbox");
    if target == "northflank" {
        // Before the first answer, these mean that the container is still starting.
        for fault in [Fault::HtmlPage, Fault::EchoHeaders, Fault::CutStream, Fault::Truncated] {
            subject = subject.expecting(Op::Exec, fault, None);
        }
    }
    subject
}

async fn behaves(subject: Subject, resumed_from: Option<Keeps>, lacks: &[Phase]) {
    let sample = subject.behaves().await;
    assert_eq!((sample.resumed_from, &sample.unsupported[..]), (resumed_from, lacks));
}

macro_rules! suites {
    ($($name:ident: $target:literal resumes from $keeps:expr, and lacks $lacks:expr;)*) => {
        const IN_THE_SUITES: &[&str] = &[$($target),*];

        $(mod $name {
            use super::*;

            #[tokio::test]
            async fn passes_the_behaviour_suite() {
                behaves(subject($target), $keeps, &$lacks).await;
            }

            #[tokio::test]
            async fn survives_faults() {
                subject($target).survives_faults().await;
            }
        })*
    };
}

suites! {
    e2b: "e2b" resumes from Some(Keeps::Memory), and lacks [];
    daytona: "daytona" resumes from Some(Keeps::Memory), and lacks [];
    modal: "modal" resumes from None, and lacks [Phase::Pause, Phase::Resume, Phase::Fork];
    blaxel: "blaxel" resumes from Some(Keeps::Memory), and lacks [];
    vercel: "vercel-sandbox" resumes from Some(Keeps::Disk), and lacks [];
    fly: "fly-machines" resumes from Some(Keeps::Memory), and lacks [Phase::Fork, Phase::Snapshot, Phase::Restore];
    northflank: "northflank" resumes from Some(Keeps::Nothing), and lacks [Phase::Fork, Phase::Snapshot, Phase::Restore];
    together: "together-code-sandbox" resumes from Some(Keeps::Memory), and lacks [Phase::Fork];
    codesandbox: "codesandbox" resumes from Some(Keeps::Memory), and lacks [Phase::Snapshot, Phase::Restore];
    daytona_v0: "daytona-v0" resumes from Some(Keeps::Disk), and lacks [Phase::Fork];
    novita: "novita" resumes from Some(Keeps::Memory), and lacks [Phase::Fork, Phase::Snapshot, Phase::Restore];
    cubesandbox: "cubesandbox" resumes from Some(Keeps::Memory), and lacks [Phase::Fork, Phase::Snapshot, Phase::Restore];
    cloudflare: "cloudflare-sandbox" resumes from None, and lacks [Phase::Pause, Phase::Resume, Phase::Fork, Phase::Snapshot, Phase::Restore];
}

#[test]
fn every_sandbox_driver_has_a_row_in_the_suites() {
    assert_eq!(BTreeSet::from_iter(IN_THE_SUITES.iter().copied()), sandbox_targets().collect());
}

#[test]
fn the_vendors_drivers_and_the_stand_ins_are_the_same_targets() {
    let standins: BTreeSet<_> = sanderling_standins::providers().iter().map(|provider| provider.id).collect();
    assert_eq!(standins, vendor_drivers().map(|info| info.target).collect());
}

/// A vendor's driver that claimed to be free would escape both the budgets and these tests.
#[test]
fn only_a_local_driver_is_unpaid() {
    for info in drivers().iter().filter(|info| !info.paid) {
        assert!(info.jobs == JobSupport::OnHost || info.target == "docker", "{} is not local", info.target);
    }
}

#[tokio::test]
async fn daytonas_older_platform_keeps_the_memory_of_a_vm_and_forks_it() {
    let mut daytona = subject("daytona-v0");
    daytona.options.runtime = Some("vm".into());
    behaves(daytona, Some(Keeps::Memory), &[]).await;
}

#[tokio::test]
async fn modal_pauses_its_experimental_persistent_sandboxes() {
    let mut modal = subject("modal");
    modal.options.extra.insert("pause".into(), "experimental".into());
    behaves(modal, Some(Keeps::Disk), &[Phase::Fork]).await;
}
