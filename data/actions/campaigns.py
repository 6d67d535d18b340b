"""Setting campaigns up: their channels and their referees."""

from msgspec import Struct

from data.actions import board
from data.models import Campaign, Entry
from data.rules import rulesets
from data.scope.transaction import CampaignTransaction, blank_campaign
from data.store.sql import campaigns, characters, deadlines, record
from data.store.sql.campaigns import SERVER_DEFAULT
from engine.core.game import Game
from engine.core.pack import Pack
from engine.errors import Refusal
from engine.words.matching import Names, identity
from engine.words.typed import tidy

CAMPAIGNS_PER_SERVER = 100
REFEREES = 25
WARNINGS_KEPT = 100


class Overview(Struct):
    campaign: Campaign
    game: Game[Pack]
    channels: list[int]
    characters: int
    rolls: int
    month_is_open: bool
    others: list[str]
    deadlines_here: dict[str, int]
    """Of the other campaigns, those with a deadline that was set in this channel, and when it falls."""
    just_done: list[Entry] = []
    """What the command that shows it has changed."""


def overview(tx: CampaignTransaction) -> Overview:
    db, campaign, guild_id = tx.db, tx.campaign, tx.caller.guild_id
    others = [other for other in campaigns.of_server(db, guild_id) if other.id != campaign.id]
    return Overview(
        campaign=campaign,
        game=tx.game,
        channels=[channel for channel, bound in campaigns.bindings(db, guild_id).items() if bound == campaign.id],
        characters=characters.count(db, campaign.id, hidden=False),
        rolls=record.last_number(db, campaign.id),
        month_is_open=board.current(tx) is not None,
        others=[other.name for other in others],
        deadlines_here=_deadlines_here(tx, others),
    )


def _deadlines_here(tx: CampaignTransaction, others: list[Campaign]) -> dict[str, int]:
    found = {}
    for other in others:
        errand = deadlines.pending(tx.db, other.id)
        if errand and errand.channel_id == tx.caller.channel_id:
            found[other.name] = errand.closes_at
    return found


def names(tx: CampaignTransaction) -> Names[Campaign]:
    return Names("campaign", {campaign.name: campaign for campaign in campaigns.of_server(tx.db, tx.caller.guild_id)})


def _takes_back_own_place(tx: CampaignTransaction) -> bool:
    """Whether the caller refereed a campaign here that was deleted, and nobody has set up another in its place."""
    caller, here = tx.caller, tx.existing_campaign
    once = campaigns.once_refereed(tx.db, caller)
    bound = campaigns.bindings(tx.db, caller.guild_id)
    for place in (caller.channel_id, caller.parent_id or caller.channel_id, SERVER_DEFAULT):
        if place in bound and not (here and here.state.automatic):
            return False
        if place in once:
            return True
    return False


def require_room(tx: CampaignTransaction) -> list[Campaign]:
    """Check that the caller may add a campaign here, and return those that the server has."""
    if not (tx.caller.manages_server or _takes_back_own_place(tx)):
        tx.require_referee("make a campaign here")
    existing = campaigns.of_server(tx.db, tx.caller.guild_id)
    if len(existing) >= CAMPAIGNS_PER_SERVER:
        raise Refusal(f"A server can have {CAMPAIGNS_PER_SERVER} campaigns. Export and delete one first.")
    return existing


def require_own_name(tx: CampaignTransaction, name: str, campaign_id: int | None) -> None:
    others = (other for other in campaigns.of_server(tx.db, tx.caller.guild_id) if other.id != campaign_id)
    if any(identity(other.name) == identity(name) for other in others):
        raise Refusal(f"This server already has a campaign called {name}. Choose another name.")


def install(tx: CampaignTransaction, campaign: Campaign) -> None:
    """Give an unpublished campaign to the caller's server and channel, and the default's place if that is unused."""
    db, caller = tx.db, tx.caller
    existing = require_room(tx)
    default_id = campaigns.bindings(db, caller.guild_id).get(SERVER_DEFAULT)
    default = next((other for other in existing if other.id == default_id), None)
    vacant = default is None or (default.state.automatic and not characters.count(db, default.id))
    entitled = tx.referees(default) if default else caller.manages_server
    if vacant and (entitled or SERVER_DEFAULT in campaigns.once_refereed(db, caller)):
        campaigns.bind(db, caller.guild_id, SERVER_DEFAULT, campaign.id)
        if default and campaigns.is_unused(db, default.id) and default.house_rules is None:
            campaign.state.referees += default.state.referees
            campaign.state.referee_roles += default.state.referee_roles
            campaigns.delete(db, default.id)
    require_own_name(tx, campaign.name, campaign.id)
    if not tx.referees(campaign):
        campaign.state.referees.append(caller.user_id)
    campaigns.publish(db, caller.guild_id, campaign.id)
    campaigns.bind(db, caller.guild_id, caller.channel_id, campaign.id)
    tx.campaign = campaign
    tx.save_campaign()


def new(tx: CampaignTransaction, name: str, ruleset: str) -> Overview:
    return found(tx, blank_campaign(tidy(name), rulesets.find_ruleset(ruleset)))


def found(tx: CampaignTransaction, campaign: Campaign) -> Overview:
    campaigns.add(tx.db, None, campaign)
    install(tx, campaign)
    return overview(tx)


def use(tx: CampaignTransaction, name: str | None, default: bool) -> Overview:
    caller, here = tx.caller, tx.existing_campaign
    if default and not caller.manages_server:
        raise Refusal("Only a member with Manage Server can change the server's default campaign. Ask one of them.")
    if here or name is None:
        tx.require_referee("change this channel's campaign")
    if name is not None:
        tx.campaign = names(tx).find(name)
        tx.require_referee(f"move {tx.campaign.name} to a channel")
    campaigns.bind(tx.db, caller.guild_id, SERVER_DEFAULT if default else caller.channel_id, tx.campaign.id)
    return overview(tx)


def set_referee(tx: CampaignTransaction, user_id: int | None, role_id: int | None, remove: bool) -> Overview:
    tx.require_referee("name referees")
    state = tx.campaign.state
    if user_id is None and role_id is None:
        raise Refusal("Give a member or a role. /campaign show lists the referees there are.")
    for named, given in ((state.referees, user_id), (state.referee_roles, role_id)):
        if given is None:
            continue
        named[:] = [other for other in named if other != given]
        if not remove:
            named.append(given)
        if len(named) > REFEREES:
            raise Refusal(f"A campaign can name {REFEREES} members and {REFEREES} roles. Use a role for more.")
    tx.save_campaign()
    return overview(tx)


def is_first_warning_here(tx: CampaignTransaction) -> bool:
    state, channel_id = tx.campaign.state, tx.caller.channel_id
    if channel_id in state.warned_in:
        return False
    state.warned_in = [*state.warned_in[-WARNINGS_KEPT:], channel_id]
    tx.save_campaign()
    return True
