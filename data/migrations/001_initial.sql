-- Tables whose ids go into buttons use AUTOINCREMENT, so that an old button never meets a new row.

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,  -- NULL hides a campaign while it is imported or erased a piece at a time
    name TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    house_rules TEXT,
    state TEXT NOT NULL
);
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);

CREATE TABLE bindings (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,  -- 0 is the server's default
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (guild_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX bindings_by_campaign ON bindings (campaign_id);

CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER,  -- NULL for a non-player character
    active INTEGER NOT NULL,
    version INTEGER NOT NULL,
    standing_goal TEXT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    status TEXT NOT NULL,
    sheet TEXT NOT NULL
);
CREATE UNIQUE INDEX one_active_character ON characters (campaign_id, user_id) WHERE active;
CREATE INDEX characters_by_name ON characters (campaign_id, folded_name, name);
CREATE INDEX characters_by_status ON characters (campaign_id, status, user_id);
CREATE INDEX characters_by_user ON characters (user_id, campaign_id);

-- The sheet as it was before each step that a referee can still undo.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    description TEXT NOT NULL,
    renamed INTEGER NOT NULL,
    sheet_before TEXT NOT NULL
);
CREATE INDEX steps_by_character ON steps (character_id);

CREATE TABLE record (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER,  -- NULL for an entry without dice
    kind TEXT NOT NULL,
    shape TEXT,  -- such as '2d6', where the roll counts towards /luck
    natural_total INTEGER,
    step_id INTEGER,
    roll TEXT NOT NULL,
    at INTEGER NOT NULL,
    user_id INTEGER,
    character_id INTEGER,
    month INTEGER NOT NULL,
    chapter TEXT,
    secrecy INTEGER NOT NULL,
    text TEXT,
    skill TEXT,
    void_reason TEXT,
    void_by INTEGER,
    link TEXT
);
CREATE UNIQUE INDEX record_numbers ON record (campaign_id, number);
-- History always names the kinds that it wants, so each of these serves its filter with or without one.
CREATE INDEX record_by_kind ON record (campaign_id, kind);
CREATE INDEX record_by_month ON record (campaign_id, month, kind);
CREATE INDEX record_by_user ON record (user_id, campaign_id, kind) WHERE user_id IS NOT NULL;
CREATE INDEX record_by_character ON record (character_id, kind) WHERE character_id IS NOT NULL;
CREATE INDEX record_by_character_user ON record (character_id, user_id, kind) WHERE character_id IS NOT NULL;
CREATE INDEX record_by_character_month ON record (character_id, month, kind) WHERE character_id IS NOT NULL;
CREATE INDEX record_by_user_month ON record (user_id, campaign_id, month, kind) WHERE user_id IS NOT NULL;
CREATE INDEX record_by_chapter ON record (character_id, chapter) WHERE chapter IS NOT NULL;
CREATE INDEX record_by_voider ON record (void_by) WHERE void_by IS NOT NULL;

-- Running totals, so that /luck and the month's suggestions never read the record. Secret rolls join on reveal.
CREATE TABLE tallies (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,  -- 0 for nobody's
    shape TEXT NOT NULL,
    natural_total INTEGER NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, user_id, shape, natural_total)
) WITHOUT ROWID;

CREATE TABLE skill_uses (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    skill TEXT NOT NULL,
    number INTEGER NOT NULL,  -- the latest check with it
    PRIMARY KEY (campaign_id, skill)
) WITHOUT ROWID;

CREATE VIEW public_rolls AS SELECT campaign_id, user_id, shape, natural_total, skill, number FROM record;

CREATE TRIGGER count_public_roll INSTEAD OF INSERT ON public_rolls BEGIN
    INSERT INTO tallies SELECT NEW.campaign_id, coalesce(NEW.user_id, 0), NEW.shape, NEW.natural_total, 1
    WHERE NEW.shape IS NOT NULL
    ON CONFLICT DO UPDATE SET times = times + 1;
    INSERT INTO skill_uses SELECT NEW.campaign_id, NEW.skill, NEW.number
    WHERE NEW.skill IS NOT NULL
    ON CONFLICT DO UPDATE SET number = max(number, excluded.number);
END;

CREATE TRIGGER roll_made AFTER INSERT ON record WHEN NEW.secrecy = 0 AND NEW.number IS NOT NULL BEGIN
    INSERT INTO public_rolls VALUES (NEW.campaign_id, NEW.user_id, NEW.shape, NEW.natural_total, NEW.skill, NEW.number);
END;

CREATE TRIGGER roll_revealed AFTER UPDATE OF secrecy ON record WHEN OLD.secrecy > 0 AND NEW.secrecy = 0 BEGIN
    INSERT INTO public_rolls VALUES (NEW.campaign_id, NEW.user_id, NEW.shape, NEW.natural_total, NEW.skill, NEW.number);
END;

CREATE TABLE months (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (campaign_id, number)
);
CREATE UNIQUE INDEX one_open_month ON months (campaign_id) WHERE is_open;

-- An undone check loses its row here, and its rolls stay in the record as void.
CREATE TABLE month_checks (
    month_id INTEGER NOT NULL REFERENCES months ON DELETE CASCADE,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    user_id INTEGER,  -- NULL where every character gets a check
    step_id INTEGER REFERENCES steps ON DELETE CASCADE,
    PRIMARY KEY (month_id, character_id),
    UNIQUE (month_id, user_id)
);
CREATE INDEX month_checks_by_character ON month_checks (character_id);
CREATE INDEX month_checks_by_step ON month_checks (step_id);

CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    skill TEXT NOT NULL,
    target INTEGER,
    modifier INTEGER NOT NULL
);
CREATE INDEX requests_by_campaign ON requests (campaign_id);

CREATE TABLE request_answers (
    request_id INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (request_id, user_id)
) WITHOUT ROWID;

-- Things shown with a button that may yet be kept: import previews, generated characters, house rules.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    at INTEGER NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX drafts_by_campaign ON drafts (campaign_id, purpose, user_id);

CREATE TABLE interactions (id INTEGER PRIMARY KEY);

CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, at INTEGER NOT NULL);

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
