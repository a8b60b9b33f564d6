//! Drivers for hosted sandbox and machine APIs.

mod blaxel;
mod codesandbox;
mod daytona;
pub mod daytona_v0;
pub mod e2b;
mod fly;
mod modal;
mod northflank;
mod together;
pub mod vercel;

/// The targets of this module.
pub fn drivers() -> Vec<crate::DriverInfo> {
    vec![
        e2b::E2B,
        daytona::INFO,
        daytona_v0::INFO,
        modal::INFO,
        blaxel::INFO,
        vercel::INFO,
        fly::INFO,
        northflank::INFO,
        together::INFO,
        codesandbox::INFO,
        e2b::NOVITA,
        e2b::CUBESANDBOX,
    ]
}
