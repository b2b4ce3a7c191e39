"""Write the report, its private page, and its tables and figures as files."""

from pathlib import Path

from veilcheck.report.build import build_report
from veilcheck.report.manifest import Manifest
from veilcheck.runner.job import running

with running(snakemake) as job:
    files = {name: list(map(Path, paths)) for name, paths in snakemake.input.items() if name != "stale"}
    chosen = {name: snakemake.params[name] for name in ("public_datasets", "public_scenarios", "protect")}
    manifest = Manifest(snakemake.params.title, snakemake.params.seed, **files, **chosen)
    build_report(job.output, manifest, snakemake.params.report)
