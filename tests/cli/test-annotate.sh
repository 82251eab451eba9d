#!/bin/bash
# event-rmap --annotate.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# annotates CPU: the text on stdin has «NAME» where " [NAME]" must be added, and nothing else changes.
annotates() {
	cat >marked
	sed 's/«[^«]*»//g' marked >in
	run 0 event-rmap --cpu "$1" --annotate in
	equal "$(cat out)" "$(sed 's/«/ [/g; s/»/]/g' marked)"
}

test_perf_output_gets_names() {
	annotates skx <<-'END'
		 Performance counter stats for 'ls':
		         1,234,567      r10e«UOPS_ISSUED.ANY»                  (50.00%)
		     <not counted>      r1cb:u«HW_INTERRUPTS.RECEIVED»
		     1.001 CPU3   42    cpu/event=0xd1,umask=0x1/u«MEM_LOAD_RETIRED.L1_HIT»
		42,,r151«L1D.REPLACEMENT»,1000,100.00,,
		# Samples: 9K of event 'raw 0x533079«IDQ.MS_UOPS»'
		         7      cpu/umask=0x8,event=0x79,cmask=2/«IDQ.DSB_UOPS with cmask=2»
		         7      uncore_imc_0/event=0x4,umask=0xc/«LLC_MISSES.MEM_WRITE or UNC_M_CAS_COUNT.WR»
	END
}

test_scripts_get_names() {
	annotates neoverse-n1 <<-'END'
		perf stat -e r11«CPU_CYCLES»,r10:u«BR_MIS_PRED» -- ls
		perf record --event='{r11«CPU_CYCLES»,r12«BR_PRED»}' ls
		      123      r11«CPU_CYCLES»
	END
	annotates skx <<-'END'
		EVENTS="r10e«UOPS_ISSUED.ANY» cpu/r151/«L1D.REPLACEMENT»"
		event=0xd1,umask=0x01«MEM_LOAD_RETIRED.L1_HIT».
		EventSel=D1H UMask=01H«MEM_LOAD_RETIRED.L1_HIT» counts loads
	END
	annotates zen4 <<<'See PMCx0C3«ex_ret_brn_misp» and Event[0x4300C3]«ex_ret_brn_misp».'
}

test_a_dump_is_named_with_its_config1() {
	annotates skx <<-'END'
		perf_event_attr:
		  type                             4
		  size                             128
		  config                           0x1c6«FRONTEND_RETIRED.DSB_MISS»
		  sample_type                      IDENTIFIER
		  { bp_addr, config1 }             0x11
		------------------------------------------------------------
		perf_event_open({type=PERF_TYPE_RAW, size=0x80, config=0x10e«UOPS_ISSUED.ANY», sample_period=0, ...}, 0, -1, -1, 0) = 3
		type: 4, size: 128, config: 0x20d1«MEM_LOAD_RETIRED.L3_MISS»
	END
}

test_a_name_is_never_guessed() {
	run 0 event-rmap --cpu skx --annotate <<<'perf stat -e r1c6,r1c3'
	has out 'r1c6 [one of ' 'FRONTEND_RETIRED events],r1c3'
	lacks out MACHINE_CLEARS
	annotates adl <<<'-e r1c3«cpu_atom: MACHINE_CLEARS.SMC»'
}

test_registers_addresses_and_numbers_are_left_alone() {
	local cpu
	for cpu in neoverse-n1 skx; do
		annotates $cpu <<-'END'
			  0.50 :  mov    %r10,%r11d ; add r10, r12b
			r10            0x10e   270
			r9 : 00000011 r10: 00000001  r11=0x3c
			   10   r10, r11
			ffffffff8100010e 0x10e 0x3c 151 270 Linux 6.1-rc4, mirror10e, r10e.txt /usr/r10e/x
			read a red face; config=0x10e; event=3; config 60; raw 0x7ffe1234 bytes
		END
	done
}

test_every_other_byte_passes_through() {
	printf 'a\0b\r\n\xff\033[1m r10e\r\nno newline r10e' >in
	run 0 event-rmap --cpu skx --annotate <in
	printf 'a\0b\r\n\xff\033[1m r10e [UOPS_ISSUED.ANY]\r\nno newline r10e [UOPS_ISSUED.ANY]' | cmp - out
}

test_codes_are_found_across_buffers_on_one_endless_line() {
	yes 'cpu/event=0xe,umask=1/ and r10e,' | head -n 40000 | tr '\n' ' ' >in
	run 0 event-rmap --cpu skx --annotate <in
	equal "$(grep -o UOPS_ISSUED.ANY out | wc -l)" 80000
	sed 's/ \[UOPS_ISSUED.ANY\]//g' out | cmp - in
}

test_a_pause_flushes_and_a_word_it_cuts_is_still_whole() {
	local text
	coproc event-rmap --cpu skx --annotate
	printf -- '-e r10e r15' >&"${COPROC[1]}"
	read -rt 20 -N 29 text <&"${COPROC[0]}"
	equal "$text" '-e r10e [UOPS_ISSUED.ANY] r15'
	printf '1\n' >&"${COPROC[1]}"
	read -rt 20 text <&"${COPROC[0]}"
	kill "$COPROC_PID"
	equal "$text" '1 [L1D.REPLACEMENT]'
}

test_a_missing_file_is_reported_and_the_rest_are_read() {
	echo r10e >in
	run 1 event-rmap --cpu skx --annotate nothing in
	has err 'cannot read nothing'
	has out UOPS_ISSUED.ANY
	run 2 event-rmap --cpu all --annotate in
}

test_a_dump_never_takes_the_type_of_the_one_before() {
	annotates skx <<-'END'
		a: type: 4, size: 128, config: 0x1d1«MEM_LOAD_RETIRED.L1_HIT», sample_type: IP
		b: size: 128, config: 0x3«cache-misses: LONGEST_LAT_CACHE.MISS», sample_type: IP
		c: type: 1, size: 128, sample_type: IP
		d: size: 128, config: 0x5«branch-misses: BR_MISP_RETIRED.ALL_BRANCHES»
		perf_event_attr:
		  type                             1
		perf_event_attr:
		  size                             128
		  config                           0x3«cache-misses: LONGEST_LAT_CACHE.MISS»
		{ .config = 0x1d1, .type = 4 }, { .config = 0x3c, .type = 0 }
	END
}

test_a_dump_is_named_by_its_pmu_or_its_generic_event() {
	annotates skx <<-'END'
		perf_event_attr:
		  type                             20 (uncore_imc_0)
		  size                             136
		  config                           0x101«UNC_M_ACT_COUNT.RD»
		type: 3, size: 128, config: 0x10002«LLC-load-misses»
	END
}

test_a_name_follows_the_whole_of_an_expression() {
	annotates skx <<-'END'
		x = { .type = PERF_TYPE_RAW, .config = 0x01 << 8 | 0xd1«MEM_LOAD_RETIRED.L1_HIT» };
		x = { .type = PERF_TYPE_RAW, .config = 0xd1 + (2 << 8)«MEM_LOAD_RETIRED.L2_HIT» };
		x = { .type = PERF_TYPE_RAW, .config = 0x3c * 2 };
	END
}

test_short_and_decimal_codes_need_a_context() {
	annotates skx <<-'END'
		Fixed in r151; Dell r148; tag rc4
		usb 1-1: type 3, config 0
		device type 0 config 1
		EVENTS=r151«L1D.REPLACEMENT»,rc5«BR_MISP_RETIRED.ALL_BRANCHES»
		ls 123 [001] 55.1234:   10000 rc5«BR_MISP_RETIRED.ALL_BRANCHES»:  ffffffff81 main
	END
}

test_a_name_stays_within_its_column() {
	annotates skx <<<'7,,cpu/event=0x79,umask=8,cmask=2,inv/«IDQ.DSB_UOPS with inv=1 cmask=2»,9,100.00,,'
}

run_tests
