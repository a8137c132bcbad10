[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Appetite.Editor")]
