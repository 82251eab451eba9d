# Installing, and the source and Debian packages.

PREFIX ?= /usr/local
# Only some shells expand the ~ in `make PREFIX=~/.local`.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
BASH_COMPLETION_DIR ?= $(PREFIX)/share/bash-completion/completions
ZSH_COMPLETION_DIR ?= $(PREFIX)/share/zsh/site-functions
# The last commit's time, which a source package keeps as the time of its files.
SOURCE_DATE_EPOCH ?= $(shell { [ -e .git ] && git log -1 --format=%ct; } 2>/dev/null || stat -c %Y Makefile)

MAN_PAGES := $(patsubst docs/man/%.scd,$(O)/obj/man/%,$(wildcard docs/man/*.scd))
DIST := $(O)/eventdb-$(VERSION).tar.gz
BY_PRODUCTS += $(DIST) $(O)/eventdb_$(VERSION)_*.deb

# Calls $(1) with a mode, some files and their directory, for everything that is installed. The
# tools look for modules and the database from their own directory, so those three follow PREFIX.
define each_installed
$(call $(1),755,$(TOOLS:%=$(O)/bin/%),$(PREFIX)/bin)
$(call $(1),644,$(MODULES:%=$(O)/lib/eventdb/%.so),$(PREFIX)/lib/eventdb)
$(call $(1),644,$(O)/events.db,$(PREFIX)/share/eventdb)
$(call $(1),644,$(O)/obj/copyright,$(PREFIX)/share/doc/eventdb)
$(call $(1),644,$(O)/lib/libeventdb.a $(O)/lib/$(SONAME),$(LIBDIR))
$(call $(1),644,$(wildcard include/eventdb/*.h),$(INCLUDEDIR)/eventdb)
$(call $(1),644,$(filter %.1,$(MAN_PAGES)),$(MANDIR)/man1)
$(call $(1),644,$(filter %.3,$(MAN_PAGES)),$(MANDIR)/man3)
$(call $(1),644,$(O)/obj/eventdb.pc,$(LIBDIR)/pkgconfig)
$(call $(1),644,$(TOOLS:%=$(O)/obj/bash/%),$(BASH_COMPLETION_DIR))
$(call $(1),644,completions/_eventdb,$(ZSH_COMPLETION_DIR))
endef
destination = '$(DESTDIR)$(1)'
put = $(if $(2),$(Q)install -D -m $(1) -t $(call destination,$(3)) $(2))
remove = $(Q)rm -f $(foreach file,$(notdir $(2)),$(call destination,$(3)/$(file)))

.PHONY: install uninstall man dist deb check-install

install: all man $(O)/obj/eventdb.pc $(O)/obj/copyright $(TOOLS:%=$(O)/obj/bash/%)
	$(call each_installed,put)
	$(Q)ln -sf $(SONAME) $(call destination,$(LIBDIR)/libeventdb.so)

uninstall:
	$(call each_installed,remove)
	$(call remove,,libeventdb.so,$(LIBDIR))
	$(Q)rmdir $(call destination,$(INCLUDEDIR)/eventdb) $(foreach directory,lib share share/doc,\
		$(call destination,$(PREFIX)/$(directory)/eventdb)) 2>/dev/null || true

man: $(MAN_PAGES)

$(O)/obj/man/%: docs/man/%.scd
	$(call say,MAN)
	@command -v scdoc >/dev/null || { echo "make: the man pages need scdoc" >&2; exit 1; }
	$(Q)SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) scdoc <$< >$@

# bash-completion loads the file that is named after the command.
$(O)/obj/bash/%: completions/eventdb.bash
	$(call say,COPY)
	$(Q)cp $< $@

$(O)/obj/eventdb.pc: FORCE
	$(call say,GEN)
	$(Q)rm -f $@; printf '%s\n' 'prefix=$(PREFIX)' \
		'libdir=$(patsubst $(PREFIX)/%,$${prefix}/%,$(LIBDIR))' \
		'includedir=$(patsubst $(PREFIX)/%,$${prefix}/%,$(INCLUDEDIR))' '' \
		'Name: eventdb' 'Description: Hardware performance events by name and by code' \
		'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -leventdb' >$@

# The table holds the vendors' text, so their licences go where it goes.
$(O)/obj/copyright: LICENSE $(O)/obj/vendor-files
	$(call say,GEN)
	$(Q)scripts/package licences $(DATA) >$@

dist: $(O)/obj/vendor-files
	$(Q)SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) scripts/package source $(DIST) $(DATA)

deb: all
	$(Q)rm -rf $(O)/obj/deb
	$(Q)$(MAKE) install DESTDIR=$(O)/obj/deb/debian/eventdb PREFIX=/usr \
		LIBDIR=/usr/lib/$(shell $(CC) -print-multiarch) \
		ZSH_COMPLETION_DIR=/usr/share/zsh/vendor-completions
	$(Q)SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) scripts/package debian $(O) $(VERSION) $(O)/obj/deb

check-install: all
	$(Q)$(TEST_ENVIRONMENT) tests/run $(call chosen,$(sort $(wildcard tests/install/test-*.sh)))
