//! Records a choice of sandbox provider, and verifies and rechecks it.
