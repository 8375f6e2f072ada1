namespace GameData.Builtin
{
    using global::System;
    using global::System.Collections.Generic;

    // Columns that lead to rows.
    internal abstract partial class PackReader
    {
        /// <summary>The ordinal of a group that has no row.</summary>
        private const uint NoRow = uint.MaxValue;

        // A group is found by a column that may come later in the pack. So the first reading of a column
        // leaves its groups empty, and it is read again once all the others are known.
        private readonly List<Action> _secondReadings = new();
        private bool _canFindGroups;
        private bool _hasUnknownGroups;

        public Column<TRow> References<TRow>(TRow[] rows) => count =>
        {
            return Array.ConvertAll(Positions(count, rows.Length, Fault.Row), ordinal => rows[ordinal]);
        };

        public Column<ReadOnlyList<TRow>> Groups<TRow, TKey>(TRow[] rows, Func<TRow, TKey> keyOf)
            where TRow : Row => count =>
        {
            uint[] ordinals = UInts(count);
            Require(Array.TrueForAll(ordinals, ordinal => ordinal < rows.Length || ordinal == NoRow), Fault.Row);
            if (!_canFindGroups)
            {
                _hasUnknownGroups = true;
                return new ReadOnlyList<TRow>[count];
            }
            var index = new GroupIndex<TKey, TRow>(rows, keyOf);
            return Array.ConvertAll(ordinals, ordinal => ordinal == NoRow ? default : GroupFrom(rows[ordinal]));

            ReadOnlyList<TRow> GroupFrom(TRow first)
            {
                ReadOnlyList<TRow> group = index.Find(keyOf(first));
                Require(group.Count > 0 && group[0] == first, Fault.Group);
                return group;
            }
        };

        /// <summary>Gives each row those that refer to it through one column.</summary>
        public void FillBackref<TRow, TReferrer>(
            TRow[] rows,
            TReferrer[] referrers,
            Func<TReferrer, object?> column,
            Action<TRow, ReadOnlyList<TReferrer>> set)
            where TRow : Row
            where TReferrer : Row
        {
            var index = new BackrefIndex<TReferrer>(referrers, column);
            foreach (TRow row in rows)
            {
                set(row, index.Find(row));
            }
        }

        /// <summary>The rows of several tables, one table after another.</summary>
        protected static TRow[] Concat<TRow>(params TRow[][] tables)
        {
            var rows = new List<TRow>();
            foreach (TRow[] table in tables)
            {
                rows.AddRange(table);
            }
            return rows.ToArray();
        }

        private void ReadAgainLater(int start, Action read)
        {
            string? table = _table;
            _secondReadings.Add(() =>
            {
                Enter(table);
                _at = start;
                read();
            });
        }

        private void FillGroups()
        {
            _canFindGroups = true;
            _secondReadings.ForEach(read => read());
        }
    }
}
