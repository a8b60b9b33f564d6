//! Drivers for hosted code interpreters.

mod anthropic;
mod model;
mod openai;
mod riza;
mod together;

use crate::transport::Rejection;
use crate::{DriverInfo, Error, ErrorKind};

/// The targets of this module.
pub fn drivers() -> Vec<DriverInfo> {
    vec![openai::INFO, anthropic::INFO, together::INFO, riza::INFO]
}

const VERIFIED: &str =
    "Its requests match the official SDK's against a stand-in; it has not met the live service.";

/// For a vendor that does not document its errors: a quota often shares its status with a rate limit.
fn untyped_refusal(rejection: &Rejection) -> Error {
    if rejection.status < 500 && rejection.says("quota") {
        rejection.error(ErrorKind::Quota)
    } else {
        rejection.usual()
    }
}
