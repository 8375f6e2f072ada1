namespace GameData.Builtin
{
    using global::System;
    using global::System.Collections.Generic;

    // The key of an `Option` column can be null. No such key reaches a dictionary.
#pragma warning disable CS8714

    /// <summary>Finds the one row that has a key.</summary>
    internal sealed class UniqueIndex<TKey, TRow>
        where TRow : Row
    {
        private readonly Dictionary<TKey, TRow> _rows;

        public UniqueIndex(TRow[] rows, Func<TRow, TKey> keyOf, string table, string column)
        {
            _rows = new Dictionary<TKey, TRow>(rows.Length);
            foreach (TRow row in rows)
            {
                TKey key = keyOf(row);
                if (key is not null && !_rows.TryAdd(key, row))
                {
                    throw LoadException.Malformed(Fault.Duplicate, table, column);
                }
            }
        }

        public TRow? Find(TKey key) => key is not null && _rows.TryGetValue(key, out TRow? row) ? row : null;
    }

    /// <summary>Finds all the rows that have a key, in their table's order.</summary>
    internal class GroupIndex<TKey, TRow>
        where TRow : Row
    {
        private readonly Dictionary<TKey, Group> _groups = new();

        public GroupIndex(TRow[] rows, Func<TRow, TKey> keyOf)
        {
            foreach (TRow row in rows)
            {
                Add(keyOf(row), row);
            }
        }

        protected GroupIndex()
        {
        }

        public ReadOnlyList<TRow> Find(TKey key) =>
            key is not null && _groups.TryGetValue(key, out Group? group) ? group.Rows : default;

        protected void Add(TKey key, TRow row)
        {
            if (key is null)
            {
                return;
            }
            if (_groups.TryGetValue(key, out Group? group))
            {
                group.Add(row);
            }
            else
            {
                _groups.Add(key, new Group(row));
            }
        }

        private sealed class Group
        {
            private TRow[] _rows;
            private int _count = 1;

            public Group(TRow first) => _rows = new[] { first };

            public ReadOnlyList<TRow> Rows => new(_rows, 0, _count);

            /// <summary>A row that refers to another twice is listed once.</summary>
            public void Add(TRow row)
            {
                if (_rows[_count - 1] == row)
                {
                    return;
                }
                if (_count == _rows.Length)
                {
                    Array.Resize(ref _rows, _count * 2);
                }
                _rows[_count++] = row;
            }
        }
    }

    /// <summary>Finds the rows that refer to a row, anywhere inside one column.</summary>
    internal sealed class BackrefIndex<TReferrer> : GroupIndex<Row, TReferrer>
        where TReferrer : Row
    {
        public BackrefIndex(TReferrer[] referrers, Func<TReferrer, object?> column)
        {
            foreach (TReferrer referrer in referrers)
            {
                AddReferences(column(referrer), referrer);
            }
        }

        private void AddReferences(object? value, TReferrer referrer)
        {
            if (value is Row row)
            {
                Add(row, referrer);
            }
            else if (value is IComposite composite)
            {
                foreach (object? part in composite.Parts())
                {
                    AddReferences(part, referrer);
                }
            }
        }
    }
}
