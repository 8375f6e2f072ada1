namespace GameData.Builtin
{
    using global::System.Collections;
    using global::System.Collections.Generic;

    /// <summary>The rows of a table, in the order of its sheets.</summary>
    public abstract class Table<TRow> : IReadOnlyCollection<TRow>
        where TRow : Row
    {
        internal Table(TRow[] rows) => All = new ReadOnlyList<TRow>(rows);

        /// <summary>The rows by their positions. The table has no indexer, since a number could be a key.</summary>
        public ReadOnlyList<TRow> All { get; }

        /// <summary>The number of rows.</summary>
        public int Count => All.Count;

        /// <summary>Goes through the rows without allocating.</summary>
        public ReadOnlyList<TRow>.Enumerator GetEnumerator() => All.GetEnumerator();

        IEnumerator<TRow> IEnumerable<TRow>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
