version: "2026.1"
