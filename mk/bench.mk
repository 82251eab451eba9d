# The timers and input makers that scripts/bench runs.

BENCH_PROGRAMS := $(patsubst tests/bench/%.c,$(O)/bench/%,$(wildcard tests/bench/*.c))
BY_PRODUCTS += $(BENCH_PROGRAMS)

.PHONY: bench-programs
programs: bench-programs
bench-programs: $(BENCH_PROGRAMS)

$(O)/bench/%: $(O)/obj/tests/bench/%.o $(O)/obj/tests/support.a $(INTERNAL)
	$(call say,LINK)
	$(Q)$(LINK) $(OUR_LIBS)

$(O)/bench/library: $(O)/obj/tests/bench/library.o $(O)/lib/libeventdb.a
	$(call say,LINK)
	$(Q)$(LINK) -lpfm
