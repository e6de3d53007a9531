"""Checks a study's plan against the input and the log, and runs it."""

import json
from contextlib import closing
from dataclasses import asdict, replace

from app.choice import Choice
from app.folders import user_folders
from app.launch import try_source
from app.loop import FrameLoop
from app.pairing import valid_techniques
from app.screens.start import make_pilot
from app.shell import Run, Shell
from app.study.log import StudyLog
from app.study.plan import Plan
from app.study.procedure import CODE_LENGTH, Procedure
from input.errors import BadInputError

LONGEST = 4 * 3600.0  # s of practice, or of a run


def study(run: Run, choice: Choice, asked: Plan, participant: str | None) -> None:
    """A plan with no techniques compares all that suit the input; one with no name gets one."""
    if not (0 <= asked.practice_s <= LONGEST and 0 < asked.run_s <= LONGEST):
        raise BadInputError(f"Give --practice from 0, and --run above 0, to {LONGEST:g} seconds.")
    if participant is not None and not (
        0 < len(participant.strip()) <= CODE_LENGTH and participant.isprintable()
    ):
        raise BadInputError(f"A participant's code is 1 to {CODE_LENGTH} printable characters.")
    if len(set(asked.techniques)) < len(asked.techniques):
        raise BadInputError("--locomotion names a technique twice. Name each once.")
    with closing(Shell(run, choice)) as shell:
        source = make_pilot(shell, choice).source
        techniques = asked.techniques or tuple(valid_techniques(choice.needs, source.provides))
        for technique in techniques:
            make_pilot(shell, replace(choice, locomotion=technique))
        log = StudyLog(user_folders().data, shell.notify)
        with closing(log.database):
            if not log.database.kept:
                raise BadInputError("The study would be lost. Set GAMBOL_HOME to another folder.")
            plan = _named(replace(asked, techniques=techniques), log, choice.autoplay)
            if source.live:
                shell.clock.go_live()
            try_source(source)
            shell.open_display()
            procedure = Procedure(shell, plan, log)
            procedure.enrol(participant) if participant else procedure.welcome()
            FrameLoop(shell).run()


def _named(plan: Plan, log: StudyLog, autoplay: bool) -> Plan:
    """Results under one name must come from one plan."""
    stored = log.plans()
    base = f"{plan.game}: {', '.join(plan.techniques)}{', by the bot' * autoplay}"
    unnamed = (base, *(f"{base} ({number})" for number in range(2, len(stored) + 3)))
    for name in [plan.name] if plan.name else unnamed:
        named = replace(plan, name=name)
        wanted = json.loads(json.dumps(asdict(named)))
        changed = [
            f"{key} {value}"
            for key, value in stored.get(name, {}).items()
            if wanted.get(key) != value
        ]
        if not changed:
            return named
    raise BadInputError(
        f"The study {plan.name!r} has {', '.join(changed)}. Use those, or another --name."
    )
