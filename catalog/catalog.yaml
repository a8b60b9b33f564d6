# Raise the version whenever a file in offerings/ changes.
version: 2026-12-31
format: 1
# Where several have measured an offering, the first of these decides. The widest coverage comes first.
benchmarks: [ComputeSDK, Sandbox Bench]
