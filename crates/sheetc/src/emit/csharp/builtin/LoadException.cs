namespace GameData.Builtin
{
    using global::System;

    /// <summary>Why a pack was refused. The reasons are tried in this order.</summary>
    public enum LoadError
    {
        /// <summary>The bytes do not start as a pack does.</summary>
        NotAPack,

        /// <summary>A later sheetc wrote it.</summary>
        NewerFormat,

        /// <summary>Its end is missing.</summary>
        Truncated,

        /// <summary>Other bytes follow its end.</summary>
        TooLong,

        /// <summary>Its bytes are not those that were written.</summary>
        Checksum,

        /// <summary>It was made for another target, or for other tables, columns or types.</summary>
        OtherSchema,

        /// <summary>Its checksum holds, but it has something that cannot be read.</summary>
        Malformed,
    }

    /// <summary>A pack was not loaded. The message gives the reason.</summary>
    public sealed class LoadException : Exception
    {
        internal LoadException(LoadError error, string message, string? table = null, string? column = null)
            : base(message)
        {
            Error = error;
            Table = table;
            Column = column;
        }

        /// <summary>The kind of fault.</summary>
        public LoadError Error { get; }

        /// <summary>The table of a malformed pack that has the fault, if one does.</summary>
        public string? Table { get; }

        /// <summary>The column that has it, if one does.</summary>
        public string? Column { get; }

        internal static LoadException Malformed(string fault, string? table, string? column)
        {
            string inTable = table is null ? "" : $" in table `{table}`";
            string inColumn = column is null ? "" : $", column `{column}`";
            return new(LoadError.Malformed, $"the pack is malformed{inTable}{inColumn}: {fault}", table, column);
        }
    }

    /// <summary>What can be wrong with a malformed pack.</summary>
    internal static class Fault
    {
        public const string TableCount = "the number of tables is wrong";
        public const string Singleton = "a singleton does not have exactly one row";
        public const string TooShort = "the values run past the end of the pack";
        public const string TooMany = "there are too many values";
        public const string LeftOver = "bytes are left after the last table";
        public const string Bool = "a bool is neither 0 nor 1";
        public const string Date = "a date is outside the years 1 to 9999";
        public const string Duration = "a duration is too long for a TimeSpan";
        public const string Bounds = "a text or a list ends before it starts";
        public const string Utf8 = "a text is not UTF-8";
        public const string Variant = "a variant does not exist";
        public const string Option = "an option holds several values";
        public const string Flags = "flags are repeated or out of order";
        public const string Row = "a reference names no row";
        public const string Group = "a reference names no group of rows";
        public const string Duplicate = "two rows have a value that must be unique";
    }
}
