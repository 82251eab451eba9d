# make [O=DIR] [V=1] [VENDOR_DATA="DIR..."] [all | check | install | uninstall | clean]
# docs/building.md describes every target and variable.

O ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
CFLAGS_FOR_BUILD ?= -O2
PKG_CONFIG_FOR_BUILD ?= pkg-config
VERSION := $(shell sed -n 's/^.define EVENTDB_VERSION "\(.*\)"/\1/p' include/eventdb/eventdb.h)
SONAME := libeventdb.so.$(firstword $(subst ., ,$(VERSION)))

ifneq ($(words $(O))$(wildcard $(O)/mk/check.mk),1)
$(error O must name one directory, with no spaces, that is not the source tree)
endif

.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SECONDARY:
.SUFFIXES:
.PHONY: all check clean FORCE
all:

# A short line for each file made: whole commands with V=1, and nothing with -s.
Q := $(if $(filter 1,$(V)),,@)
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
say = @mkdir -p $(@D)$(if $(Q),$(if $(SILENT),,; printf '  %-6s %s\n' $(1) $@))

# ---- Flags ----

PACKAGES := json-c libxml-2.0 sqlite3 libzstd libdw
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers
package_cflags = $(patsubst -I%,-isystem %,$(shell $(1) --silence-errors --cflags $(PACKAGES)))
package_libs = -Wl,--as-needed $(shell $(1) --silence-errors --libs $(PACKAGES))
BASE_CFLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -Iinclude $(WARNINGS) \
	'-ffile-prefix-map=$(CURDIR)=.'
OUR_CFLAGS := $(BASE_CFLAGS) -fPIC -fvisibility=hidden -fno-semantic-interposition \
	$(call package_cflags,$(PKG_CONFIG))
OUR_LIBS := $(call package_libs,$(PKG_CONFIG))
COMPILE = $(CC) $(OUR_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^)

# ---- Sources ----

objects = $(patsubst %.c,$(O)/obj/%.o,$(sort $(wildcard $(1))))
TOOLS := $(filter-out cli modules,$(notdir $(wildcard tools/*)))
MODULES := $(notdir $(wildcard tools/modules/*))
TABLE := $(O)/obj/table.o
LIBRARY := $(call objects,$(foreach stage,base table machine device encode monitor,eventdb/$(stage)/*.c))
# Everything but the table. A program takes from it only what it calls, and with it only the
# libraries that those parts need; the heavy ones are called from modules, loaded on demand.
INTERNAL := $(O)/obj/internal.a

PRODUCTS := $(TOOLS:%=$(O)/bin/%) $(MODULES:%=$(O)/lib/eventdb/%.so) $(O)/events.db \
	$(O)/lib/libeventdb.a $(O)/lib/$(SONAME) $(O)/lib/libeventdb.so

all: $(PRODUCTS)

$(O)/obj/packages-found:
	@missing=; for package in $(PACKAGES); do \
		$(PKG_CONFIG) --exists $$package || missing="$$missing $$package"; done; \
	[ -z "$$missing" ] || { echo "make: development files are missing for:$$missing" \
		"(scripts/quickstart installs them, or names the packages)" >&2; exit 1; }
	@mkdir -p $(@D); touch $@

$(O)/obj/%.o: %.c | $(O)/obj/packages-found
	$(call say,CC)
	$(Q)$(COMPILE)

# The compiler's dependency lists miss what the assembler embeds.
$(call objects,$(shell grep -rl --include='*.c' 'EMBED_FILE' eventdb)): $(wildcard data/*.tsv)

$(INTERNAL): $(call objects,eventdb/*/*.c tools/cli/*.c)
$(O)/lib/libeventdb.a: $(O)/obj/libeventdb.o
$(INTERNAL) $(O)/lib/libeventdb.a:
	$(call say,AR)
	$(Q)rm -f $@; $(AR) qcD $@ $^

# One object, so that its inner names can be local and never clash with a program's own.
$(O)/obj/libeventdb.o: $(LIBRARY) $(TABLE)
	$(call say,LINK)
	$(Q)$(CC) $(filter -m%,$(CFLAGS)) -r -nostdlib -o $@ $^
	$(Q)$(OBJCOPY) -w -G 'eventdb_*' -G '__*' $@

$(O)/lib/$(SONAME): $(LIBRARY) $(TABLE) eventdb/libeventdb.map
	$(call say,LINK)
	$(Q)$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--version-script,eventdb/libeventdb.map

$(O)/lib/libeventdb.so: $(O)/lib/$(SONAME)
	$(Q)ln -sf $(SONAME) $@

$(O)/bin/eventdb-gen: $(call objects,tools/eventdb-gen/*.c) $(INTERNAL)
	$(call say,LINK)
	$(Q)$(LINK) $(OUR_LIBS)

# The linker's writes leave huge page-cache folios, which a lookup then maps whole. A copy has small
# ones, and half the resident size.
$(O)/bin/%: $$(call objects,tools/$$*/*.c) $(INTERNAL) $(TABLE)
	$(call say,LINK)
	$(Q)$(LINK) && cp $@ $@.new && mv $@.new $@

$(O)/lib/eventdb/%.so: $$(call objects,tools/modules/$$*/*.c) $(INTERNAL)
	$(call say,LINK)
	$(Q)$(LINK) -shared -Wl,--exclude-libs,ALL $(OUR_LIBS)

# ---- The table and the database ----

# What is installed or packaged is what was built, even if VENDOR_DATA is not given again.
BUILT_FROM := $(if $(filter install dist deb,$(MAKECMDGOALS)),$(file <$(O)/obj/vendor-data))
DATA := $(or $(VENDOR_DATA),$(BUILT_FROM),data/vendor)

ifeq ($(CC_FOR_BUILD),)
GENERATOR := $(O)/bin/eventdb-gen
else
GENERATOR := $(O)/for-build/bin/eventdb-gen
$(GENERATOR): FORCE
	$(Q)$(MAKE) O=$(O)/for-build CC_FOR_BUILD= CC='$(CC_FOR_BUILD)' CPPFLAGS= \
		CFLAGS='$(CFLAGS_FOR_BUILD)' LDFLAGS='$(LDFLAGS_FOR_BUILD)' \
		PKG_CONFIG='$(PKG_CONFIG_FOR_BUILD)' $@
endif

data/vendor:
	$(Q)scripts/fetch-data

# Changes only when a vendor file does, or the choice of them.
$(O)/obj/vendor-files: FORCE | $(filter data/vendor,$(DATA))
	@for path in $(DATA); do [ -e $$path ] || \
		{ echo "make: VENDOR_DATA names $$path, which does not exist" >&2; exit 1; }; done
	@mkdir -p $(@D); find -H $(DATA) -name .git -prune -o ! -type d -printf '%p %s %T@\n' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else \
		mv $@.new $@; echo $(DATA) >$(O)/obj/vendor-data; fi

$(O)/obj/table.c $(O)/events.db &: $(GENERATOR) $(O)/obj/vendor-files
	$(call say,GEN)
	$(Q)$(GENERATOR) --c $(O)/obj/table.c --db $(O)/events.db $(DATA)

$(O)/obj/table.o: $(O)/obj/table.c
	$(call say,CC)
	$(Q)$(COMPILE) -g0

# O may hold files that are not ours, so this names what it removes.
clean:
	$(Q)rm -rf $(O)/obj $(O)/for-build $(PRODUCTS) $(BY_PRODUCTS)
	$(Q)rmdir $(addprefix $(O)/,bin lib/eventdb lib tests bench) $(O) 2>/dev/null || true

include $(wildcard mk/*.mk)
-include $(shell find $(O)/obj -name '*.d' 2>/dev/null)
