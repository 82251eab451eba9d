/* Sysfs files whose text never changes. */
#ifndef TESTS_LAB_MODULE_TEXT_FILE_H
#define TESTS_LAB_MODULE_TEXT_FILE_H

#include <linux/device.h>

#define TEXT_FILE(file, permissions, text)                                                         \
	(&((struct dev_ext_attribute){                                                             \
		   .attr = { .attr = { .name = file, .mode = permissions }, .show = show_text },   \
		   .var = text })                                                                  \
		  .attr.attr)

/* A directory of such files; NULL for the PMU's own. */
#define FILES(directory, ...)                                                                      \
	(&(const struct attribute_group){ .name = directory,                                       \
					  .attrs = (struct attribute *[]){ __VA_ARGS__, NULL } })

static ssize_t show_text(struct device *device, struct device_attribute *file, char *page)
{
	return sysfs_emit(page, "%s\n",
			  (char *)container_of(file, struct dev_ext_attribute, attr)->var);
}

#endif
