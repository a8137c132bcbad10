using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Appetite.Tests
{
    /// <summary>Just enough JSON for the conformance cases. What is missing reads as null.</summary>
    internal sealed class Json
    {
        private static readonly Regex Token = new(@"""(\\.|[^""\\])*""|[\[\]{}]|[^\s,:\[\]{}]+");

        public string? Text { get; private set; }

        public List<Json> Items { get; } = new();

        public Dictionary<string, Json> Members { get; } = new();

        public bool Exists => Text is not null;

        /// <summary>Whether this is a word that <see cref="Number"/> does not read.</summary>
        public bool IsName => Text is not (null or "true" or "false" or "nan" or "inf") && char.IsLetter(Text[0]);

        public ulong Id => ulong.Parse(Text, CultureInfo.InvariantCulture);

        public double Number => Text switch
        {
            "true" => 1,
            "false" => 0,
            "nan" or null => double.NaN,
            "inf" => double.PositiveInfinity,
            "-inf" => double.NegativeInfinity,
            _ => double.Parse(Text, CultureInfo.InvariantCulture),
        };

        public Json this[string key] => Members.GetValueOrDefault(key) ?? new Json();

        public static Json Parse(string line) => Parse(new Queue<string>(Token.Matches(line).Select(match => match.Value)));

        private static Json Parse(Queue<string> tokens)
        {
            string token = tokens.Dequeue();
            var json = new Json { Text = token == "null" ? null : token[0] == '"' ? Regex.Unescape(token[1..^1]) : token };
            if (token is "[" or "{")
            {
                while (tokens.Peek() is not ("]" or "}"))
                {
                    if (token == "[")
                    {
                        json.Items.Add(Parse(tokens));
                    }
                    else
                    {
                        json.Members.Add(Parse(tokens).Text!, Parse(tokens));
                    }
                }
                tokens.Dequeue();
            }
            return json;
        }
    }
}
