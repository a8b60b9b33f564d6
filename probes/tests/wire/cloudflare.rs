//! Against stand-ins. The conformance run tries the same drivers with the real Workers on workerd.

use sanderling_probes::ErrorKind;
use sanderling_standins::cloudflare::FAILURE_TO_START;
use sanderling_standins::frame::{Fault, Op};

use crate::subject::{Subject, one_start, probe, wrong_verdict};

#[tokio::test]
async fn the_sandbox_behaves_at_the_smallest_size_that_fits() {
    let mut subject = Subject::new("cloudflare-sandbox");
    subject.options.size.memory_mib = Some(5000);
    let size = subject.behaves().await.placement.size;
    assert_eq!((size.vcpu, size.memory_mib), (Some(1.0), Some(6144)));
}

#[tokio::test]
async fn a_url_with_no_worker_behind_it_is_not_the_providers_fault() {
    let (standin, target) = Subject::new("cloudflare-sandbox").start().await;
    standin.inject(Op::Create, Fault::Status(404), 1);
    assert_eq!(wrong_verdict(&probe(&target, &one_start()).await, &[ErrorKind::Setup]), None);
}

#[tokio::test]
async fn the_default_sandbox_has_two_vcpus_and_is_recorded_as_sold() {
    let (standin, target) = Subject::new("cloudflare-sandbox").start().await;
    let size = probe(&target, &one_start()).await.samples[0].placement.size;
    assert_eq!((size.vcpu, size.memory_mib), (Some(2.0), Some(8192)));
    assert_eq!(standin.history().last().unwrap().request["instance"], "standard-3");
}

#[tokio::test]
async fn a_container_that_does_not_start_is_blamed_by_its_exception() {
    for (exception, kind) in [
        ("You are requesting too many containers per second", ErrorKind::RateLimited),
        ("Maximum number of running container instances exceeded", ErrorKind::Quota),
        ("the Worker was deployed without its container", ErrorKind::Setup),
        ("There is no container application assigned to this Durable Object namespace", ErrorKind::Setup),
        ("There is no application that matches the provided constraints", ErrorKind::Setup),
        ("No such image available named debain", ErrorKind::Setup),
        ("There is no container instance that can be provided to this Durable Object", ErrorKind::NoCapacity),
        ("Network connection lost.", ErrorKind::Unavailable),
    ] {
        let (standin, target) = Subject::new("cloudflare-sandbox").start().await;
        standin.remember(FAILURE_TO_START, exception.into());
        assert_eq!(wrong_verdict(&probe(&target, &one_start()).await, &[kind]), None);
        assert_eq!(standin.leftovers(), [""; 0]);
    }
}
