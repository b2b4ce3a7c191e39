"""What people take away: the HTML report, its tables and its figures."""
