"""A server's side of a table, for tests that send it deals."""

from dataclasses import dataclass, replace

from scorekeeper.engine.deals import Deal, Entry
from scorekeeper.engine.merge import Receipt, Submission, submit
from scorekeeper.engine.overruling import Overruling
from scorekeeper.engine.partie import Partie
from scorekeeper.engine.sheet import replay


@dataclass
class Table:
    """What the server holds between submissions."""

    partie: Partie
    open_deal: Deal | None = None
    overruling: Overruling | None = None

    def send(self, sent: Deal, **claims: object) -> Receipt:
        entries = {player: entry for player, entry in sent.entries.items() if entry != Entry()}
        submission = Submission(replace(sent, entries=entries), **claims)
        receipt = submit(self.partie, self.open_deal, submission, overruling=self.overruling)
        self.overruling = receipt.overruling or self.overruling
        self.partie, self.open_deal = receipt.partie, receipt.open_deal
        return receipt

    def correct(self, sent: Deal, seen: Deal) -> Receipt:
        entries = {player: (entry,) for player, entry in seen.entries.items()}
        return self.send(sent, corrects=True, seen_outcomes=((seen.out, seen.romi),), seen_entries=entries)

    @property
    def scores(self) -> list[list[int]]:
        return [[score.points for score in line.scores.values()] for line in replay(self.partie).deal_lines]
