/* Write beside the file, then rename. */
#include "eventdb/emit/replacement.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "eventdb/base/array.h"

static const int stop_signals[] = { SIGINT, SIGTERM, SIGHUP };

static int cannot_write(const struct replacement *replacement, struct eventdb_error *error)
{
	return error_set_errno(error, -errno, "cannot write %s", replacement->name);
}

int replacement_lock(struct replacement *replacement, const char *name, struct eventdb_error *error)
{
	char directory[PATH_MAX];
	struct stat status;

	replacement->name = name;
	/* The "./" keeps SQLite from taking a name for a URI or for ":memory:". */
	if (!realpath(name, replacement->path) &&
	    snprintf(replacement->path, sizeof(replacement->path), "%s%s",
		     name[0] == '/' ? "" : "./", name) >= (int)sizeof(replacement->path))
		return error_set_errno(error, -ENAMETOOLONG, "cannot write %.100s", name);

	const char *base = strrchr(replacement->path, '/') + 1;

	snprintf(directory, sizeof(directory), "%.*s", (int)(base - replacement->path),
		 replacement->path);
	snprintf(replacement->temporary, sizeof(replacement->temporary), "%s.eventdb-tmp",
		 replacement->path);
	/* The file itself cannot hold the lock: it may not exist, and renaming would lose it. */
	replacement->directory = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (replacement->directory < 0 || flock(replacement->directory, LOCK_EX) < 0)
		return cannot_write(replacement, error);
	if (stat(name, &status) == 0 && !S_ISREG(status.st_mode))
		return error_set(error, -EINVAL, "cannot write %s: it is not a regular file", name);
	return 0;
}

int replacement_begin(struct replacement *replacement, struct eventdb_error *error)
{
	struct stat old;
	bool exists = stat(replacement->path, &old) == 0;
	sigset_t held;

	if (exists && access(replacement->path, W_OK) < 0)
		return cannot_write(replacement, error);
	unlink(replacement->temporary); /* left by a writer that was killed */
	signal(SIGXFSZ, SIG_IGN); /* past a size limit, a write then fails as on a full disk */
	sigemptyset(&held);
	for (size_t i = 0; i < ARRAY_SIZE(stop_signals); i++)
		sigaddset(&held, stop_signals[i]);
	sigprocmask(SIG_BLOCK, &held, &replacement->signal_mask);
	replacement->fd = open(replacement->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC,
			       exists ? 0600 : 0666);
	if (replacement->fd < 0) {
		int result = cannot_write(replacement, error);

		sigprocmask(SIG_SETMASK, &replacement->signal_mask, NULL);
		return result;
	}
	/* Only root can give a file away, so for others that part may fail. */
	if (exists && ((fchown(replacement->fd, old.st_uid, old.st_gid) < 0 &&
			fchown(replacement->fd, (uid_t)-1, old.st_gid) < 0 && errno != EPERM) ||
		       fchmod(replacement->fd, old.st_mode & 0777) < 0))
		return cannot_write(replacement, error);
	return 0;
}

static bool is_asked_to_stop(void)
{
	struct sigaction action;
	sigset_t pending;

	sigpending(&pending);
	for (size_t i = 0; i < ARRAY_SIZE(stop_signals); i++)
		if (sigismember(&pending, stop_signals[i]) &&
		    sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
			return true;
	return false;
}

static void end(struct replacement *replacement)
{
	close(take_fd(&replacement->fd));
	sigprocmask(SIG_SETMASK, &replacement->signal_mask, NULL);
}

int replacement_commit(struct replacement *replacement, bool is_durable,
		       struct eventdb_error *error)
{
	if (is_durable && fsync(replacement->fd) < 0)
		return cannot_write(replacement, error);
	if (is_asked_to_stop())
		return error_set(error, -EINTR, "interrupted");
	if (rename(replacement->temporary, replacement->path) < 0)
		return cannot_write(replacement, error);
	if (is_durable)
		fsync(replacement->directory);
	end(replacement);
	return 0;
}

void replacement_release(struct replacement *replacement)
{
	if (replacement->fd >= 0) {
		unlink(replacement->temporary);
		end(replacement);
	}
	close_at(&replacement->directory);
}
