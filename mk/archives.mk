# What needs the vendors' real files. docs/dialects.md describes both targets.

DERIVE := $(O)/tests/derive-corrections
BY_PRODUCTS += $(DERIVE)

.PHONY: corrections check-archives
programs: $(DERIVE)
check: $(DERIVE)

$(DERIVE): $(O)/obj/scripts/derive-corrections.o $(INTERNAL)
	$(call say,LINK)
	$(Q)$(LINK) $(OUR_LIBS)

# make corrections PERFMON=DIR LINUX="DIR..."
corrections: $(DERIVE)
	$(Q)$(DERIVE) $(if $(PERFMON),$(PERFMON) $(LINUX)) >$(O)/obj/corrections.tsv
	$(Q)cp $(O)/obj/corrections.tsv data/corrections.tsv

# make check-archives ARCHIVES=DIR
check-archives: all $(DERIVE)
	$(if $(ARCHIVES),,$(error usage: make check-archives ARCHIVES=DIR))
	$(Q)BUILD=$(abspath $(O)) ARCHIVES='$(abspath $(ARCHIVES))' tests/run tests/archives/test-archives.sh
