"""Runs `audit`, and prints what it found."""

import shlex

from tooltalk_sim.authoring.audit import audit
from tooltalk_sim.authoring.labelled import audit_labelled
from tooltalk_sim.cli.ending import TERMINAL, completion
from tooltalk_sim.cli.output import Exit, program
from tooltalk_sim.report.audit import print_error_rates, print_findings
from tooltalk_sim.report.terminal import console, plain
from tooltalk_sim.settings.commands import AuditSettings


def run(settings: AuditSettings) -> Exit:
    if settings.labelled:
        runs, rates = audit_labelled(settings, settings.labelled, TERMINAL)
        print_error_rates(rates, console())
        return max(map(completion, runs))
    finished, findings = audit(settings, TERMINAL)
    print_findings(findings, out := console())
    is_clean = not findings["too_loose"] and not findings["too_strict"]
    if not is_clean:
        folder = shlex.quote(str(finished.folder.path))
        out.print(plain(f"\nSee one of them: {program()} inspect {folder} ID"), soft_wrap=True)
    return completion(finished) or (Exit.DONE if is_clean else Exit.NOT_MET)
