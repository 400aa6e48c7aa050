"""Who sees and changes which plans, and the changes themselves."""

from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from armonia.accounts.access import Access
from armonia.accounts.models import Person
from armonia.database import transactional
from armonia.errors import Refusal
from diets.engine.phases import Phase
from diets.menus import attaching
from diets.models import Plan, Standing, Template
from diets.subject import Subject
from diets.vetting import terms_of, vet

MOST_PLANS = 200


def visible_plans(access: Access) -> QuerySet[Plan]:
    plans = Plan.objects.filter(person=access.person)
    return plans.filter(~Q(standing=Standing.DRAFT) | Q(author=access.user)).order_by("-created_at")


def may_change(access: Access, plan: Plan) -> bool:
    """A proposal stays as it was made. Either side can copy it."""
    if access.is_owner:
        return plan.standing == Standing.OWN
    return access.may_plan and plan.standing == Standing.DRAFT and plan.author_id == access.user.pk


def may_delete(access: Access, plan: Plan) -> bool:
    withdrawn = access.may_plan and plan.author_id == access.user.pk and plan.standing != Standing.ACCEPTED
    return access.is_owner or withdrawn


def new_plan(access: Access) -> Plan:
    if access.is_owner:
        return Plan(person=access.person)
    return Plan(person=access.person, standing=Standing.DRAFT, author=access.user)


def checked_start(person: Person, start: date | None) -> date | None:
    """A plan that starts today keeps no date, so that it starts on whichever day it is opened."""
    today = person.today()
    if start and not person.birth_date < start <= today:
        raise Refusal(_("Choose a day in your past, or leave it empty."))
    return None if start == today else start


def save_plan(subject: Subject, plan: Plan) -> None:
    if objection := vet(subject, plan.phases, terms_of(plan)).objection:
        raise Refusal(objection)
    _store(plan)


def copy_plan(access: Access, plan: Plan) -> Plan:
    """The copy is its maker's, so it carries no supervision and no review."""
    copy = new_plan(access)
    copy.name = (_("Copy of %s") % plan.name)[:80]
    copy.phases, copy.start_date, copy.goal_kg = plan.phases, plan.start_date, plan.goal_kg
    _store(copy)
    return copy


def propose(subject: Subject, plan: Plan) -> None:
    plan.standing, plan.start_date = Standing.PROPOSED, None
    plan.known_conditions = sorted(subject.who.conditions)
    attaching.check(subject, plan)
    _hand_over(subject, plan)


@transactional
def _hand_over(subject: Subject, plan: Plan) -> None:
    save_plan(subject, plan)
    attaching.release(plan)


def decline(plan: Plan) -> None:
    Plan.objects.filter(pk=plan.pk, standing=Standing.PROPOSED).update(standing=Standing.DECLINED)


def keep_as_template(subject: Subject, plan: Plan) -> Template:
    """It holds balances, so nothing in it tells of the client it was made for."""
    template = Template(holder=subject.access.user, name=plan.name)
    template.phases = [phase.with_energy(lambda kcal: round(kcal - subject.holding_kcal, -1)) for phase in plan.phases]
    template.save()
    return template


def phases_from(subject: Subject, template: Template) -> list[Phase]:
    return [phase.with_energy(lambda kcal: max(round(kcal + subject.holding_kcal, -1), 0)) for phase in template.phases]


def _store(plan: Plan) -> None:
    if plan._state.adding and Plan.objects.filter(person=plan.person).count() >= MOST_PLANS:
        raise Refusal(_("There is room for %d plans. Delete an old one first.") % MOST_PLANS)
    plan.save()
