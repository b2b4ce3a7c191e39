"""The probe's metrics, their summary and the analyses that read it."""
