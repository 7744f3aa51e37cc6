"""Refusals of the ledger, of settling up and of the data folder."""

from server.web.words.marks import N_

REFUSALS = {
    "unknown-night": N_("There is no such night. It may have been deleted."),
    "unknown-action": N_("“%(kind)s” is not something that can happen in a night."),
    "unreadable-field": N_("“%(field)s” is not of the right kind."),
    "bad-id": N_("An id must be 1 to %(limit)s printable characters."),
    "id-reused": N_("The id “%(id)s” has been used for something else."),
    "round-stands": N_("That round has not been voided."),
    "would-pay-otherwise": N_("Under the present rules and seats that round would pay differently. Enter it anew."),
    "unknown-photo": N_("That photo is not there. It may have been deleted."),
    "unknown-settlement": N_("There is no such settlement. It may have been cancelled."),
    "unknown-transfer": N_("That transfer is no longer in the settlement. Look at the list again."),
    "no-nights": N_("Choose at least one night."),
    "paid-at-table": N_("“%(name)s” was paid at the table, so nobody owes anything for it."),
    "already-settling": N_("“%(name)s” is already part of another settlement."),
    "token-value-needed": N_("Only some of these nights give a token a value. Type a value for the others."),
    "disk-full": N_("The disk that holds %(path)s is full, so this was not saved. Free some space and try again."),
    "folder-read-only": N_("tetmat may not write to %(path)s. Make it writable, or choose another folder."),
    "write-failed": N_("%(path)s could not be read or written (%(detail)s). Check the disk and try again."),
    "ledger-busy": N_("Another program is holding the ledger. Close it and try again."),
    "ledger-damaged": N_(
        "The ledger %(path)s is damaged (%(detail)s). Keep the file, and stop tetmat. With no backup, rename the "
        "data folder: tetmat then starts afresh. To go on from a backup, run: tetmat restore --replace BACKUP"
    ),
    "newer-format": N_("%(path)s was written by a newer tetmat, and has been left untouched. Update tetmat."),
    "no-data": N_("There is no tetmat data in %(path)s."),
    "no-night-matches": N_("No night has the id or name “%(night)s”. “tetmat export --list” shows them all."),
    "several-nights-match": N_("Several nights are called “%(night)s”. Give one of their ids: %(ids)s."),
    "file-exists": N_("%(path)s already exists. Choose another name, or add --force to overwrite it."),
    "own-file": N_("%(path)s is where tetmat keeps its own data. Choose another place."),
    "entry-missing": N_("%(night)s: entry %(entry)s is missing."),
    "entry-damaged": N_("%(night)s: entry %(entry)s is damaged, or is not what the rules give."),
    "wrong-balance": N_(
        "%(night)s: wrong balance after entry %(entry)s. %(name)s is recorded with %(stored)s tokens, "
        "but the entries add up to %(replayed)s."
    ),
    "settlement-damaged": N_("A settlement is damaged."),
    "photo-missing": N_("%(night)s: a photo of round %(number)s is missing."),
    "photo-damaged": N_("%(night)s: a photo of round %(number)s is damaged."),
    "backup-of-damage": N_(
        "The ledger is damaged, so its backup could not be restored. Run the check to see where, "
        "and keep a copy of the whole data folder."
    ),
    "backup-unreadable": N_("This is not a tetmat backup, or it was cut short or damaged. Nothing was restored."),
    "backup-damaged": N_("The ledger or the dice in this backup did not pass the check. Nothing was restored."),
    "backup-newer": N_("This backup was made by a newer tetmat. Update tetmat to restore it."),
    "backup-strange-file": N_("This backup holds “%(file)s”, which no tetmat backup does. Nothing was restored."),
    "backup-too-large": N_("This backup unpacks to more than its limit of %(megabytes)s MB."),
    "backup-too-many-files": N_("A backup may hold at most %(limit)s files."),
}
