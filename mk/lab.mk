# The tools in emulated guests: make check-lab [TESTS="arm iio ptt"]. See docs/testing.md.

LAB_CACHE ?= data/lab
LAB := $(O)/lab
LAB_TESTS := $(call chosen,$(sort $(wildcard tests/lab/test-*.sh)))
ARM := aarch64-linux-gnu-
BY_PRODUCTS += $(LAB)

# The Arm guest gets event-mon without its modules, whose libraries the cross compiler lacks.
arm_objects = $(patsubst %.c,$(O)/obj/arm64/%.o,$(1))
ARM_INTERNAL := $(filter-out $(addsuffix /%,$(addprefix eventdb/,catalog emit import recording store)), \
	$(wildcard eventdb/*/*.c tools/cli/*.c))

.PHONY: check-lab
check-lab: $(LAB_CACHE)/fetched all $(LAB)/module/ptt.ko \
		$(if $(filter %-arm.sh,$(LAB_TESTS)),$(LAB)/arm64/event-mon $(LAB)/arm64/loop)
	$(Q)BUILD=$(abspath $(O)) LAB_CACHE=$(abspath $(LAB_CACHE)) tests/lab/run $(LAB_TESTS)

$(LAB_CACHE)/fetched:
	@echo "make: the lab's kernels are missing; scripts/fetch-lab gets them" >&2; exit 1

# The kernel's makefiles know what is out of date. They write beside the sources, and must not
# inherit our O.
$(LAB)/module/ptt.ko: $(LAB_CACHE)/fetched FORCE
	$(call say,MODULE)
	$(Q)cp -p tests/lab/module/* $(@D)
	$(Q)env -i PATH="$$PATH" make -s -C $(LAB_CACHE)/amd64/build M=$(abspath $(@D)) \
		CONFIG_DEBUG_INFO_BTF_MODULES= modules

ARM_COMPILE = $(ARM)gcc $(BASE_CFLAGS) -O2 -MMD -MP -c -o $@ $<

$(O)/obj/arm64/%.o: %.c | $(LAB_CACHE)/fetched
	$(call say,CC)
	$(Q)$(ARM_COMPILE)

$(O)/obj/arm64/table.o: $(O)/obj/table.c | $(LAB_CACHE)/fetched
	$(call say,CC)
	$(Q)$(ARM_COMPILE)

$(O)/obj/arm64/internal.a: $(call arm_objects,$(ARM_INTERNAL))
	$(call say,AR)
	$(Q)rm -f $@; $(ARM)ar qcD $@ $^

$(LAB)/arm64/event-mon: $(call arm_objects,$(wildcard tools/event-mon/*.c)) \
		$(O)/obj/arm64/internal.a $(O)/obj/arm64/table.o
	$(call say,LINK)
	$(Q)$(ARM)gcc -o $@ $^

$(LAB)/arm64/loop: tests/lab/guest/loop.S | $(LAB_CACHE)/fetched
	$(call say,AS)
	$(Q)$(ARM)gcc -nostdlib -static -o $@ $<
