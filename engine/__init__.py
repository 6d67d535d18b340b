"""The rules. Nothing here touches Discord, SQL, files, the clock or a global random generator."""
