# Sysfs trees that stand in for hardware. Tests find them in $BUILD/machines/.

MACHINES := $(patsubst %,$(O)/machines/%,skylakex sapphirerapids alderlake kunpeng neoverse-n1 big-little)
BY_PRODUCTS += $(O)/machines $(O)/tests/threads-tsan

$(O)/machines/%: tests/machines/build tests/machines/lib.sh
	$(call say,TREE)
	$(Q)rm -rf $@ $@.new; tests/machines/build $* $@.new && mv $@.new $@

check: $(MACHINES)

# make check-oracle ORACLE=DIR ARCHIVES=DIR compares the resolver with the attrs that perf builds.
# ORACLE has machines/*.tar.xz and expected/; ARCHIVES has linux-7.3-pmu-events.tar.xz.
.PHONY: check-oracle check-threads
check-oracle: all
	$(Q)BUILD=$(abspath $(O)) tests/oracle/compare '$(ORACLE)' '$(ARCHIVES)'

# The library under ThreadSanitizer, which cannot share a program with the other sanitizers.
$(O)/tests/threads-tsan: tests/unit/test-threads.c tests/support/machines.c \
		$(patsubst $(O)/obj/%.o,%.c,$(LIBRARY)) $(TABLE)
	$(call say,TSAN)
	$(Q)$(CC) $(BASE_CFLAGS) -O1 -g -fsanitize=thread -o $@ $^ $(shell $(PKG_CONFIG) --libs cmocka)

check-threads: $(O)/tests/threads-tsan $(MACHINES)
	$(Q)BUILD=$(abspath $(O)) setarch -R tests/run $<
