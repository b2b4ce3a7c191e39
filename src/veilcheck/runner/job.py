"""What surrounds every script: its log, its locks, the check of what it reads, its stamp and its failure."""

import gc
import logging
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from importlib.metadata import distributions
from pathlib import Path
from typing import TYPE_CHECKING, Any

from veilcheck.base import tagger
from veilcheck.base.digests import digest, file_hash, file_states
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.exits import exit_now
from veilcheck.base.files import DISK_FULL, FULL_DISK_MESSAGE
from veilcheck.base.progress import log_handler, notices
from veilcheck.base.version import VERSION
from veilcheck.llm.interface import Llm
from veilcheck.probe.judging.settings import LOCAL
from veilcheck.runner.stamps import Recipe, Stamp
from veilcheck.runner.state import RunState
from veilcheck.study.cell import Cell
from veilcheck.study.parts import cell_sanitizer, cell_synthesizer
from veilcheck.study.snapshot import Snapshot

if TYPE_CHECKING:
    import pandas as pd

    from veilcheck.probe.judging.local_model import Player
    from veilcheck.probe.judging.screen import Screen
    from veilcheck.sanitize.sanitizer import Sanitizer
    from veilcheck.sanitize.synthetic.synthesizer import Synthesizer

_PACKAGES = ("numpy", "nltk", "scikit-learn", "torch", "transformers", "snakemake")
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's own 700, a quarter of the time of importing torch and transformers goes on looking for garbage."""


class Job:
    """A script's handle on its job. `cell` holds the wildcards of its result."""

    def __init__(self, recipe: Recipe, params: Any, held: ExitStack) -> None:
        self._recipe, self._params, self._held = recipe, params, held
        self.cell, self.cache, self.journal = recipe.cell, recipe.study.cache, recipe.study.journal
        self.output = recipe.study.output
        self._states = {path: file_states(path) for path in (*recipe.inputs.values(), *recipe.files)}
        self._input_hashes = {name: digest(path) for name, path in recipe.inputs.items()}
        for name, found in self._input_hashes.items():
            if (stamp := Stamp.read(recipe.study.output, name)) and stamp.sha256 != found:
                raise _changed(recipe.inputs[name])
        for path, expected in recipe.files.items():
            if file_hash(path) != expected:
                raise _changed(path)

    def llm(self, role: str) -> Llm | None:
        """The LLM that the rule's `llms` param gives this role, if any."""
        if (llm := (self._params.get("llms") or {}).get(role)) is None:
            return None
        from veilcheck.llm.client import open_llm

        # A local model that sanitizes would give every draw of the noise the same samples.
        seed = self._params.seed + (int(self.cell.key.get("repeat", 0)) if role == "sanitize" else 0)
        opened = open_llm(llm.name, llm.settings, journal=self.journal, scope=self.cell.scope(role), seed=seed)
        return self._held.enter_context(opened)

    def attribute_llms(self) -> dict[str, Llm]:
        """By name. A scoring rule's `llms` param has no other roles."""
        named = self._params.get("llms") or {}
        return {llm.name: opened for role, llm in named.items() if (opened := self.llm(role))}

    def player(self, role: str) -> "Player | None":
        """Who plays a judging role: an LLM, or the `local` model."""
        from veilcheck.probe.judging.local_model import LocalModel

        llm = self.llm(role)
        return LocalModel(llm, self.screen) if llm and self._params.llms[role].name == LOCAL else llm

    @cached_property
    def screen(self) -> "Screen":
        """That of the rule's `judging` param. Its model is loaded at first use."""
        from veilcheck.base.encoders import Encoder
        from veilcheck.probe.judging.screen import Screen

        return Screen(Encoder(self._params.judging.encoder, self._params.judging.device))

    def sanitizer(self, mean_tokens: float | None = None) -> "Sanitizer":
        """That of the rule's `mechanism`, `vectors` and `seed` params."""
        params = self._params
        return cell_sanitizer(
            self.cell, params.mechanism, params.vectors, params.seed, self.llm("sanitize"), mean_tokens
        )

    def synthesizer(self) -> "Synthesizer":
        """That of the rule's `mechanism`, `terms` and `seed` params."""
        params = self._params
        return cell_synthesizer(self.cell, params.mechanism, params.terms, params.seed, self.llm("sanitize"))

    def write(self, frame: "pd.DataFrame", **metadata: Any) -> None:
        """Write the result, with what it was made from."""
        from veilcheck.base.tables import write_table

        self._check_unchanged()
        packages = {name: found.version for name in _PACKAGES for found in distributions(name=name)}
        provenance = {
            "key": self.cell.key,
            "settings": self._recipe.settings,
            "inputs": self._input_hashes,
            "seed": self._recipe.settings.get("seed", self._recipe.study.seed),
            "versions": {"veilcheck": VERSION, **packages},
        }
        write_table(frame, self._recipe.result, provenance | metadata)

    def finish(self) -> None:
        self._check_unchanged()
        self._recipe.save(self._recipe.stamp(self._input_hashes, digest(self._recipe.result)))

    def _check_unchanged(self) -> None:
        for path, before in self._states.items():
            now = file_states(path)
            # An agent that extends Python's path brings more of its modules into view, which is no change.
            if now != before and (path.is_dir() or not set(before) <= set(now)):
                raise _changed(path)


def _changed(path: Path) -> VeilcheckError:
    return VeilcheckError(f"{path} has changed since this run began. Leave it as it should be, and run again.")


@contextmanager
def running(snakemake: Any) -> Iterator[Job]:
    """Surround a script's work. The process ends with it, and a failure leaves a note for the command."""
    os.environ.pop("PYTHONSAFEPATH", None)  # It is for Snakemake, and would break a script that `serve` starts.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    snapshot = Snapshot.from_config(snakemake.config)
    study, log = snapshot.study, Path(snakemake.log[0])
    name, state = study.result_name(Path(snakemake.output[0])), RunState(study.output)
    try:
        _log_to(log, name)
        cell = Cell.of(name)
        assert cell is not None, "Only the rules of a study's own results can use `running`."
        Stamp.path(study.output, name).unlink(missing_ok=True)
        state.forget_failure(name)
        with ExitStack() as held:
            # A killed run can leave a job behind. Waiting for it keeps the rate limits, and repeats none of its calls.
            for resource, amount in sorted(snakemake.resources.items()):
                if resource.startswith("calls_to_") and amount and (lock := state.lock(resource, wait=True)):
                    held.callback(lock.release)
            if snakemake.resources.get("gpu") and not {"SLURM_JOB_GPUS", "SLURM_STEP_GPUS"} & os.environ.keys():
                _claim_gpus(state, int(snakemake.resources.gpu), study.compute.gpus, held)
            params = {key: value for key, value in snakemake.params.items() if key != "script"}  # See call_server.
            job = Job(Recipe.of(snapshot, cell, snakemake.input, params), snakemake.params, held)
            sys.path.append(str(study.folder))  # Last, so that the user's code finds its modules and we keep ours.
            held.enter_context(tagger.remembering(study.cache / "tags"))
            yield job
            job.finish()
    except (Exception, SystemExit) as error:
        failure = _explain(error, log)
        logging.getLogger(__name__).error("%s", failure)
        with suppress(VeilcheckError):  # The disk may be full.
            state.note_failure(failure, name)
        exit_now(failure.exit_status)
    gc.freeze()  # The process ends here, and need not search its libraries for garbage first.
    exit_now(0)


def _explain(error: BaseException, log: Path) -> VeilcheckError:
    if isinstance(error, VeilcheckError):
        return error
    if isinstance(error, OSError) and error.errno in DISK_FULL:
        return VeilcheckError(FULL_DISK_MESSAGE)
    traceback.print_exc()
    return VeilcheckError(f"A job stopped on an unexpected {type(error).__name__}. Its traceback is in {log}.")


def _log_to(log: Path, result: str) -> None:
    """Send all output to the log, since Snakemake does not. Warnings and progress also reach the terminal."""
    terminal = notices(os.fdopen(os.dup(sys.stderr.fileno()), "w", errors="replace"), f"{result}: ")
    terminal.addFilter(lambda record: record.levelno >= logging.WARNING or record.name == "veilcheck.base.progress")
    # Only our own logger: at this level the HTTP libraries' would record requests.
    logger = logging.getLogger("veilcheck")
    logger.handlers = [terminal]
    logger.setLevel(logging.INFO)
    logger.propagate = False
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    logger.addHandler(log_handler(sys.stderr, "%(asctime)s %(levelname)s %(message)s"))


def _claim_gpus(state: RunState, wanted: int, count: int, held: ExitStack) -> None:
    """On a workstation Snakemake only counts GPUs, so each job takes some that no other job holds."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    devices = visible.split(",")[:count] if visible is not None else list(map(str, range(count)))
    while True:
        with ExitStack() as locks:  # All or none, or two jobs could each wait for the other's.
            taken: list[str] = []
            for index, device in enumerate(devices):
                if lock := state.lock(f"gpu-{index}", wait=False):
                    locks.callback(lock.release)
                    taken.append(device)
                if len(taken) == min(wanted, len(devices)):
                    held.enter_context(locks.pop_all())
                    os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(taken)
                    return
        time.sleep(1)
