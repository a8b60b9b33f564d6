use sanderling_catalog::word_enum;

word_enum! {
    /// A kind of serious concern, gravest first.
    ConcernKind, "a kind of concern" {
        /// Its newest starts failed too often.
        Failing = "failing",
        /// It is a legacy product, or its closure is announced.
        Legacy = "legacy",
        /// A security incident that is recent, or has no published fix or cause.
        Incident = "incident" | "incidents",
        /// The buyer must build the sandbox layer.
        RawMachine = "raw-machine",
        /// Starting takes over half as long as a session.
        SlowStart = "slow-start",
    }
}
