# The compiler's dependency lists miss what the assembler embeds.
$(O)/obj/eventdb/store/write.o: eventdb/store/schema.sql
