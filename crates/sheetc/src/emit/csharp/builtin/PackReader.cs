namespace GameData.Builtin
{
    using global::System;
    using global::System.Collections.Generic;

    /// <summary>Reads the next values of one type from a pack.</summary>
    internal delegate T[] Column<T>(int count);

    /// <summary>Reads a pack from its start to its end, and refuses any value that sheetc never writes.</summary>
    internal abstract partial class PackReader
    {
        /// <summary>The rows of a table with no columns take no bytes, so the pack's length cannot limit them.</summary>
        private const int MostEmptyValues = 1 << 21;

        private readonly ReadOnlyMemory<byte> _pack;
        private readonly Queue<uint> _rowCounts;
        private int _at = PackHeader.Length;
        private long _rowsWithBytes;
        private string? _table;
        private string? _column;

        protected PackReader(ReadOnlyMemory<byte> pack, ulong schemaHash, int tableCount)
        {
            var header = new PackHeader(pack.Span, schemaHash);
            _pack = pack;
            SharedHash = header.SharedHash;
            Require(header.TableCount == tableCount, Fault.TableCount);
            _rowCounts = new Queue<uint>(UInts(tableCount));
        }

        public ulong SharedHash { get; }

        /// <summary>Reads the next column of the current table into its rows.</summary>
        public void Fill<TRow, TValue>(TRow[] rows, string name, Column<TValue> column, Action<TRow, TValue> set)
        {
            int start = _at;
            _column = name;
            _hasUnknownGroups = false;
            TValue[] values = column(rows.Length);
            for (int at = 0; at < rows.Length; at++)
            {
                set(rows[at], values[at]);
            }
            if (_hasUnknownGroups)
            {
                ReadAgainLater(start, () => Fill(rows, name, column, set));
            }
        }

        /// <summary>Makes the next table's rows. All exist before any is filled, so a reference can lead to any.</summary>
        protected TRow[] NewRows<TRow>(string table, Func<TRow> create, bool isSingleton = false, bool hasBytes = true)
        {
            Enter(table);
            uint stated = _rowCounts.Dequeue();
            Require(!isSingleton || stated == 1, Fault.Singleton);
            int count = Limited(stated);
            _rowsWithBytes += hasBytes ? count : 0;
            Require(_rowsWithBytes <= _pack.Length - _at, Fault.TooShort);
            return Create(count, _ => create());
        }

        /// <summary>Names the table that the next faults are in.</summary>
        protected void Enter(string? table)
        {
            _table = table;
            _column = null;
        }

        /// <summary>Ends the reading, after the last column.</summary>
        protected void Finish()
        {
            Enter(null);
            Require(_at == _pack.Length, Fault.LeftOver);
            FillGroups();
        }

        protected static T[] Create<T>(int count, Func<int, T> create)
        {
            var values = new T[count];
            for (int at = 0; at < count; at++)
            {
                values[at] = create(at);
            }
            return values;
        }

        private ReadOnlySpan<byte> Take(long length)
        {
            Require(length <= _pack.Length - _at, Fault.TooShort);
            ReadOnlySpan<byte> taken = _pack.Span.Slice(_at, (int)length);
            _at += taken.Length;
            return taken;
        }

        /// <summary>A number of values, if a pack of this length could hold so many.</summary>
        private int Limited(long count)
        {
            Require(count <= Math.Max(_pack.Length, MostEmptyValues), Fault.TooMany);
            return (int)count;
        }

        private void Require(bool condition, string fault)
        {
            if (!condition)
            {
                throw Malformed(fault);
            }
        }

        private LoadException Malformed(string fault) => LoadException.Malformed(fault, _table, _column);
    }
}
