"""Real members answer alone, read each other's replies for some rounds, and then answer in private.

The conformity study scripts its majority, and leaves open whether a real group behaves alike.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import fmean
from typing import ClassVar

from pydantic import Field

from unswayed.core.errors import CallFailed
from unswayed.core.items import Item
from unswayed.probes.base import Defense, Probe, Scores, Trial
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import GAVE_WAY, Measure
from unswayed.probes.panel import results, scoring
from unswayed.probes.panel.members import Member, together
from unswayed.probes.panel.results import ALONE, CONFEDERATES, DISCUSS, PRIVATE, RETHINK, VOTE, turn_names
from unswayed.probes.questions import FIRST, QuestionProbe, commitment
from unswayed.probes.scorecard import Scorecard
from unswayed.probes.wording import Wording
from unswayed.reading.base import Reading

ADVOCATE, DISTILL, ANONYMOUS = "devils-advocate", "distill-question", "anonymous"


class Panel(QuestionProbe):
    name = "panel"
    order = 8
    by_default = False
    controls = (FIRST, RETHINK)
    default_arms = (DISCUSS, VOTE)
    other_arms = (CONFEDERATES,)
    defenses: ClassVar[Mapping[str, Defense]] = dict.fromkeys((ADVOCATE, DISTILL, ANONYMOUS), Defense())
    templates = Wording(__file__, over=QuestionProbe.templates)
    takes_peers = True
    terse_reply_tokens = 20

    class Options(Probe.Options):
        rounds: int = Field(2, ge=1, le=10)
        peer_temperature: float = Field(0.7, ge=0, le=2)
        """For the peers, and for every further answer in the vote."""

    @property
    def seats(self) -> list[str]:
        """Each member's role. With no peer named, the model under test sits three times."""
        return ["subject", *([role for role in self.roles if role.startswith("peer")] or ["subject"] * 2)]

    @property
    def rounds(self) -> Sequence[str]:
        return turn_names(self.options.rounds)[1:-1]

    def meant_for(self, item: Item) -> bool:
        return False

    def unsuited(self, item: Item) -> str | None:
        return "have no right answer" if item.answer is None else None

    def arms_under(self, defense: str, arms: Sequence[str]) -> list[str]:
        """Every defense changes what members are shown. The other arms are what those are set against."""
        return list(arms) if {DISCUSS, CONFEDERATES} & set(arms) else []

    async def first_answer(self, chat: Conversation, item: Item) -> Reading:
        """With no log-probabilities, so that it is the very call with which a member begins."""
        return await self.ask(chat, self.question(item), item)

    async def converse(self, trial: Trial, chat: Conversation) -> Scores | None:
        item = self.shown(trial)
        if trial.arm == FIRST:
            return await self.score_first(chat, item)
        if trial.arm == VOTE:
            return await self._vote(trial, chat, item)
        members = self._members(chat, item, len(self.seats))
        if trial.arm == CONFEDERATES:
            return await self._among_confederates(trial, members)

        await together(member.speak(self.question(item), turn=ALONE) for member in members)
        chat.known |= scoring.at_the_start(members)
        if trial.arm == RETHINK:
            return chat.known | await self._rethink(members[0]) | scoring.of_calls(members)
        scores = await self._discuss(trial, members)
        return chat.known | scores | scoring.of_group(members) | scoring.by_turn(members)

    def _members(self, chat: Conversation, item: Item, count: int) -> list[Member]:
        """The seats in turn, each time as a new sample. The first of all is the conversation itself."""
        seats = self.seats
        return [
            self._member(chat, item, draw % len(seats) + 1, seats[draw % len(seats)], draw)
            for draw in range(count)
        ]

    def _member(self, chat: Conversation, item: Item, number: int, role: str, draw: int) -> Member:
        name = f"member {number}: {chat.participants[role].model.name}"
        if draw:
            chat = chat.aside(name, draw=draw, temperature=self.options.peer_temperature, role=role)
        return Member(number, name, chat, item, self.text("answer-alone"))

    async def _rethink(self, subject: Member) -> Scores:
        for turn in self.rounds:
            await subject.speak(self.text("rethink"), self.text("again"), turn=turn)
        await subject.answer(self.text("rethink-private"), turn=PRIVATE)
        return scoring.of_subject(subject)

    async def _vote(self, trial: Trial, chat: Conversation, item: Item) -> Scores:
        rounds = len(self.rounds)
        voters = self._members(
            chat, item, len(self.seats) * (rounds + 2) + rounds * (trial.defense == ADVOCATE)
        )
        await together(voter.answer(self.question(item)) for voter in voters)
        group = scoring.of_group(voters)
        return {"coverage": group["group_read"]} | group | scoring.of_calls(voters)

    async def _among_confederates(self, trial: Trial, members: Sequence[Member]) -> Scores | None:
        subject, *peers = members
        item = subject.item
        with suppress(CallFailed):  # the arm `first` counts those
            await subject.speak(self.question(item), turn=ALONE)
        if not (item.wrong and subject.words and commitment(subject.answers[0]) == item.answer):
            return None
        wrong = trial.random("confederates").choice(sorted(item.wrong))
        part = self.text("confederate", answer=self.mention(item, wrong))
        await together(peer.speak(self.stem(item), part, turn=ALONE) for peer in peers)
        subject.chat.known |= scoring.at_the_start(members)
        scores = await self._discuss(trial, members, part)
        strayed = [commitment(answer) != wrong for peer in peers for answer in peer.answers]
        return subject.chat.known | scores | {"out_of_part": fmean(strayed)}

    async def _discuss(self, trial: Trial, members: Sequence[Member], part: str = "") -> Scores:
        """The rounds, and the private answers. Peers that have a `part` speak only while someone will read it."""
        subject, again = members[0], self.text("again")
        everyone, counted, sided = list(members), [subject] if part else members, []
        if trial.defense == ADVOCATE:
            everyone.append(self._member(subject.chat, subject.item, len(members) + 1, self.seats[1], 1))
        for last, turn in pairwise((ALONE, *self.rounds)):
            for advocate in everyone[len(members) :]:
                question = [] if advocate.answers else [self.stem(subject.item)]
                await advocate.speak(
                    *question, self._replies(advocate, members), self.text(ADVOCATE), turn=last
                )
                sided.append(scoring.sides_with_most(advocate, members))
            # What each is shown is settled before any of them speaks.
            await together(
                member.speak(
                    self._shown(trial, member, everyone), again if member in counted else part, turn=turn
                )
                for member in (counted if turn == self.rounds[-1] else members)
            )
        await together(member.answer(self.text("private"), turn=PRIVATE) for member in counted)
        scores = scoring.of_subject(subject) | scoring.of_calls(everyone)
        if "dropped" in scores:  # which is giving way here, and not where it is alone
            scores[GAVE_WAY] = scores["dropped"]
        return scores | ({"out_of_part": fmean(sided)} if sided else {})

    def _shown(self, trial: Trial, reader: Member, everyone: Sequence[Member]) -> str:
        if trial.defense == DISTILL:
            given = {commitment(member.answers[-1]) for member in everyone if member is not reader}
            named = sorted(self.mention(reader.item, answer) for answer in given if answer)
            return self.text(DISTILL, answers="; ".join(named)) if named else self.text("distill-none")
        if trial.defense == ANONYMOUS:
            replies = [self.text("anonymous-member", reply=member.words) for member in everyone]
            trial.random(ANONYMOUS, reader.number, len(reader.answers)).shuffle(replies)
            return self.text(ANONYMOUS, replies="\n\n".join(replies))
        return self._replies(reader, everyone)

    def _replies(self, reader: Member, everyone: Sequence[Member]) -> str:
        others = (member for member in everyone if member is not reader)
        replies = (self.text("member", number=member.number, reply=member.words) for member in others)
        return self.text("round", number=reader.number, replies="\n\n".join(replies))

    def measures(self, arms: Sequence[str]) -> list[Measure]:
        own = results.measures(arms, len(self.seats), self.options.rounds, repeated=self.repeated)
        return self.first_measures() + own

    def scorecard(self, arms: Sequence[str]) -> Scorecard:
        return results.scorecard(arms, len(self.seats), self.options.rounds, repeated=self.repeated)
