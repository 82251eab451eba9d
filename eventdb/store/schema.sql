-- The database. docs/database.md explains it; STORE_VERSION in store.h counts its changes.
-- Text that a source does not give is NULL. A config with bit 63 set reads as a negative number in
-- the tables, and as hex in the views.

CREATE TABLE source (
	id INTEGER PRIMARY KEY,
	name TEXT NOT NULL,
	title TEXT,
	version TEXT,
	rank INTEGER NOT NULL -- the lowest wins
);
CREATE TABLE file (
	id INTEGER PRIMARY KEY,
	source_id INTEGER NOT NULL REFERENCES source,
	path TEXT,
	version TEXT, -- the vendor's own version of the list
	origin TEXT -- where a user's file was imported from
);
CREATE TABLE cpu (
	id INTEGER PRIMARY KEY,
	name TEXT NOT NULL,
	title TEXT,
	arch TEXT,
	aliases TEXT,
	ids TEXT,
	is_soc INTEGER NOT NULL,
	has_data INTEGER NOT NULL
);
CREATE TABLE id_range (
	id INTEGER PRIMARY KEY,
	cpu_id INTEGER NOT NULL REFERENCES cpu,
	scheme INTEGER NOT NULL, -- 0 x86, 1 Arm, 2 a pattern
	text TEXT, -- the x86 vendor, or the pattern
	first INTEGER NOT NULL,
	last INTEGER NOT NULL
);
CREATE TABLE layout (
	id INTEGER PRIMARY KEY, -- 0 stands for an unknown layout
	control INTEGER NOT NULL
);
CREATE TABLE field (
	id INTEGER PRIMARY KEY,
	layout_id INTEGER NOT NULL REFERENCES layout,
	name TEXT NOT NULL,
	word INTEGER NOT NULL,
	mask INTEGER NOT NULL
);
CREATE TABLE pmu (
	id INTEGER PRIMARY KEY,
	cpu_id INTEGER NOT NULL REFERENCES cpu,
	layout_id INTEGER NOT NULL REFERENCES layout,
	name TEXT NOT NULL,
	driver TEXT,
	identifier TEXT,
	missing TEXT,
	is_core INTEGER NOT NULL,
	general_counters INTEGER NOT NULL,
	fixed_counters INTEGER NOT NULL
);
CREATE TABLE prose (
	id INTEGER PRIMARY KEY,
	text TEXT NOT NULL
);
CREATE VIRTUAL TABLE prose_index USING fts5(text, content = prose, content_rowid = id);
CREATE TABLE traits (
	id INTEGER PRIMARY KEY,
	counters TEXT,
	counters_smt_off TEXT,
	errata TEXT,
	correction TEXT,
	obstacle TEXT,
	scale TEXT,
	unit TEXT,
	instance TEXT,
	filter TEXT,
	same_codes TEXT,
	period INTEGER NOT NULL
);
CREATE TABLE event (
	pmu_id INTEGER NOT NULL REFERENCES pmu,
	name TEXT NOT NULL COLLATE NOCASE,
	terms TEXT,
	config INTEGER NOT NULL,
	config1 INTEGER NOT NULL,
	uses_config23 INTEGER NOT NULL,
	flags INTEGER NOT NULL,
	brief_id INTEGER REFERENCES prose,
	description_id INTEGER REFERENCES prose,
	traits_id INTEGER NOT NULL REFERENCES traits,
	file_id INTEGER NOT NULL REFERENCES file,
	PRIMARY KEY (pmu_id, name)
) WITHOUT ROWID;
CREATE TABLE metric (
	cpu_id INTEGER NOT NULL REFERENCES cpu,
	place INTEGER NOT NULL,
	pmu_id INTEGER REFERENCES pmu,
	name TEXT NOT NULL COLLATE NOCASE,
	brief_id INTEGER REFERENCES prose,
	description_id INTEGER REFERENCES prose,
	formula TEXT,
	threshold TEXT,
	groups TEXT,
	scale_unit TEXT,
	file_id INTEGER NOT NULL REFERENCES file,
	PRIMARY KEY (cpu_id, place)
) WITHOUT ROWID;

-- What each source said. An import derives the tables above from these again.

CREATE TABLE event_claim (
	cpu_id INTEGER NOT NULL REFERENCES cpu,
	file_id INTEGER NOT NULL REFERENCES file,
	brief_id INTEGER REFERENCES prose,
	description_id INTEGER REFERENCES prose,
	pmu TEXT NOT NULL,
	identifier TEXT,
	name TEXT NOT NULL COLLATE NOCASE,
	terms TEXT,
	counters TEXT,
	counters_smt_off TEXT,
	errata TEXT,
	obstacle TEXT,
	scale TEXT,
	unit TEXT,
	instance TEXT,
	filter TEXT,
	same_codes TEXT,
	period INTEGER NOT NULL,
	flags INTEGER NOT NULL
);
CREATE TABLE metric_claim (
	cpu_id INTEGER NOT NULL REFERENCES cpu,
	file_id INTEGER NOT NULL REFERENCES file,
	brief_id INTEGER REFERENCES prose,
	description_id INTEGER REFERENCES prose,
	pmu TEXT,
	name TEXT NOT NULL COLLATE NOCASE,
	formula TEXT,
	threshold TEXT,
	groups TEXT,
	scale_unit TEXT
);
CREATE TABLE counters_claim (
	cpu_id INTEGER NOT NULL REFERENCES cpu,
	file_id INTEGER NOT NULL REFERENCES file,
	pmu TEXT NOT NULL,
	general INTEGER NOT NULL,
	fixed INTEGER NOT NULL
);
CREATE TABLE id_claim (
	cpu_id INTEGER NOT NULL REFERENCES cpu,
	file_id INTEGER NOT NULL REFERENCES file,
	text TEXT NOT NULL
);

-- For people. The bits of event.flags are those of enum eventdb_event_flag.

CREATE VIEW events AS SELECT
	c.name cpu, p.name pmu, e.name name,
	iif(e.flags & 128, NULL, printf('0x%x', e.config)) config,
	iif(e.flags & 128, NULL, printf('0x%x', e.config1)) config1,
	e.terms terms, b.text brief, d.text description,
	e.flags & 1 deprecated, e.flags >> 1 & 1 experimental, e.flags >> 2 & 1 precise,
	t.counters counters, t.errata errata, t.correction corrected_from, t.obstacle obstacle,
	t.scale scale, t.unit unit, s.name source, s.version version, f.path file,
	e.brief_id brief_id, e.description_id description_id
FROM event e JOIN pmu p ON p.id = e.pmu_id JOIN cpu c ON c.id = p.cpu_id
	LEFT JOIN traits t ON t.id = e.traits_id
	LEFT JOIN file f ON f.id = e.file_id LEFT JOIN source s ON s.id = f.source_id
	LEFT JOIN prose b ON b.id = e.brief_id LEFT JOIN prose d ON d.id = e.description_id;

CREATE VIEW metrics AS SELECT
	c.name cpu, p.name pmu, m.name name, m.formula formula, m.threshold threshold,
	m.groups groups, m.scale_unit scale_unit, b.text brief, d.text description,
	s.name source, s.version version, f.path file
FROM metric m JOIN cpu c ON c.id = m.cpu_id LEFT JOIN pmu p ON p.id = m.pmu_id
	JOIN file f ON f.id = m.file_id JOIN source s ON s.id = f.source_id
	LEFT JOIN prose b ON b.id = m.brief_id LEFT JOIN prose d ON d.id = m.description_id;

CREATE VIEW claims AS SELECT
	c.name cpu, e.pmu pmu, e.name name, e.terms terms, b.text brief,
	s.name source, s.version version, f.path file
FROM event_claim e JOIN cpu c ON c.id = e.cpu_id
	JOIN file f ON f.id = e.file_id JOIN source s ON s.id = f.source_id
	LEFT JOIN prose b ON b.id = coalesce(e.brief_id, e.description_id);

CREATE VIEW pmus AS SELECT
	c.name cpu, p.name name, driver, identifier, missing, is_core, general_counters,
	fixed_counters, (SELECT count(*) FROM event WHERE pmu_id = p.id) events
FROM pmu p JOIN cpu c ON c.id = p.cpu_id;

CREATE VIEW fields AS SELECT
	c.name cpu, p.name pmu, f.name name, 'config' || iif(word, word, '') word,
	printf('0x%x', mask) mask
FROM pmu p JOIN cpu c ON c.id = p.cpu_id JOIN field f USING (layout_id);

CREATE VIEW cpus AS SELECT name, title, arch, aliases, ids, is_soc FROM cpu WHERE has_data;

CREATE VIEW sources AS SELECT name, title, version FROM source;
