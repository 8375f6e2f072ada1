namespace GameData.Builtin
{
    using global::System;
    using global::System.Collections;
    using global::System.Collections.Generic;

    /// <summary>A list that never changes. Two are equal if their elements are, and the default one is empty.</summary>
    public readonly struct ReadOnlyList<T> : IReadOnlyList<T>, IEquatable<ReadOnlyList<T>>, IComposite
    {
        // The lists of a column share one array.
        private readonly T[]? _elements;
        private readonly int _start;

        internal ReadOnlyList(T[] elements)
            : this(elements, 0, elements.Length)
        {
        }

        internal ReadOnlyList(T[] elements, int start, int count)
        {
            _elements = elements;
            _start = start;
            Count = count;
        }

        /// <summary>The number of elements.</summary>
        public int Count { get; }

        /// <summary>The element at a position.</summary>
        public T this[int index] =>
            index >= 0 && index < Count ? _elements![_start + index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Whether two lists have the same elements in the same order.</summary>
        public static bool operator ==(ReadOnlyList<T> left, ReadOnlyList<T> right) => left.Equals(right);

        /// <summary>Whether two lists differ.</summary>
        public static bool operator !=(ReadOnlyList<T> left, ReadOnlyList<T> right) => !left.Equals(right);

        /// <summary>The position of the first element that equals a value, or -1.</summary>
        public int IndexOf(T value)
        {
            for (int at = 0; at < Count; at++)
            {
                if (EqualityComparer<T>.Default.Equals(this[at], value))
                {
                    return at;
                }
            }
            return -1;
        }

        /// <summary>Whether any element equals a value.</summary>
        public bool Contains(T value) => IndexOf(value) >= 0;

        /// <summary>The elements, without a copy.</summary>
        public ReadOnlySpan<T> AsSpan() => new(_elements, _start, Count);

        /// <inheritdoc/>
        public bool Equals(ReadOnlyList<T> other)
        {
            bool isEqual = Count == other.Count;
            for (int at = 0; isEqual && at < Count; at++)
            {
                isEqual = EqualityComparer<T>.Default.Equals(this[at], other[at]);
            }
            return isEqual;
        }

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ReadOnlyList<T> other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode()
        {
            var hash = new HashCode();
            foreach (T element in this)
            {
                hash.Add(element);
            }
            return hash.ToHashCode();
        }

        /// <inheritdoc/>
        public override string ToString() => $"[{string.Join<T>(", ", this)}]";

        /// <summary>Goes through the elements without allocating.</summary>
        public Enumerator GetEnumerator() => new(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        object?[] IComposite.Parts()
        {
            var parts = new object?[Count];
            for (int at = 0; at < Count; at++)
            {
                parts[at] = this[at];
            }
            return parts;
        }

        /// <summary>A position in a list.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly ReadOnlyList<T> _list;
            private int _at;

            internal Enumerator(ReadOnlyList<T> list)
            {
                _list = list;
                _at = -1;
            }

            /// <inheritdoc/>
            public T Current => _list[_at];

            object? IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++_at < _list.Count;

            /// <inheritdoc/>
            public void Reset() => _at = -1;

            /// <inheritdoc/>
            public void Dispose()
            {
            }
        }
    }
}
