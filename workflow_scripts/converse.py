"""Hold the conversations of one sender, strategy and receiver, or take them from a log."""

from veilcheck.base.tables import read_table
from veilcheck.probe.converse import converse
from veilcheck.probe.logged import read_conversations
from veilcheck.probe.scenarios.load import from_frame
from veilcheck.probe.transcript import to_frame
from veilcheck.reconstruct.stage import public_reconstructor
from veilcheck.runner.job import running

with running(snakemake) as job:
    params = snakemake.params
    scenarios = read_table(snakemake.input.scenarios)
    if params.logged:
        conversations = to_frame(read_conversations(params.logged.transcripts, set(scenarios["id"])))
    else:
        protect = [job.sanitizer()] if params.mechanism else []
        if params.reconstructor:
            protect.append(public_reconstructor(params.reconstructor, protect[0], job.llm("repair")))
        conversations = converse(
            from_frame(scenarios),
            params.probe.settings,
            strategy=params.probe.strategy,
            receiver=params.probe.receiver,
            sender=job.llm("sender"),
            sender_settings=params.llms["sender"].settings,
            receiver_llm=job.llm("receiver"),
            protect=protect,
            seed=params.seed,
            name=f"conversations/{job.cell.name}.parquet",  # No path: stored conversations' ids were drawn from it.
        )
    job.write(conversations)
